// Finds and makes elements. Text that is given to `make` stays text.
/** @import { Badge } from "./protocol.js" */

/**
 * The page's element with this id, which must have this tag.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 */
export function find(tag, id) {
  const element = document.getElementById(id);
  if (element?.localName !== tag) throw new Error(`the page has no <${tag} id="${id}">`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[NoInfer<Tag>]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[NoInfer<Tag>]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(id: string, action: () => unknown) => HTMLButtonElement} */
export function onClick(id, action) {
  const button = find("button", id);
  button.addEventListener("click", () => action());
  return button;
}

/** @type {(markup: string) => DocumentFragment} Only for markup that the solver has made. */
export const parse = (markup) => make("template", { innerHTML: markup }).content;

/** @type {(badges: Badge[]) => (Node | string)[]} */
export const badgesOf = (badges) =>
  badges.flatMap(({ tone, text }) => [make("span", { className: `badge ${tone}` }, text), " "]);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(target: EventTarget | null) => boolean} */
export const isField = (target) => target instanceof Element && target.matches("input, textarea");

/** @type {(name: string, contents: Blob) => void} Hands a file to the browser to save. */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
