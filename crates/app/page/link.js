// A link that holds one problem. The problem follows the `#`, which a browser sends to no server.
/** @import { Text } from "./protocol.js" */
import { backend } from "./backend.js";
import { catalogue } from "./catalogue.js";
import { find, onClick } from "./dom.js";
import { draft } from "./draft.js";

/** The program's own address holds its secret and ends with it, so its links lead to the site. */
const site = backend.quit ? catalogue.site : location.origin + location.pathname;

/** @type {(link: string) => Text | undefined} */
export function linkedText(link) {
  const fields = new URLSearchParams(link.match(/^[^\s#]*#(problem=\S*)$/)?.[1]);
  const [text, format] = [fields.get("problem"), fields.get("format") ?? ""];
  return text ? { text, format: /^[a-z]{3}$/.test(format) ? format : "inp" } : undefined;
}

const field = find("textarea", "link-text");
onClick("show-link", async () => {
  await draft.settled();
  if (!draft.at) return;
  const { text, format } = draft.at.item;
  // The format comes last, so that a mail program takes no closing sign for punctuation.
  field.value = `${site ?? "dawson:"}#${new URLSearchParams({ problem: text, format })}`;
  find("p", "link-advice").hidden = Boolean(site);
  copy.textContent = "Copy";
  find("dialog", "link").showModal();
  field.select();
});
const copy = onClick("copy-link", async () => {
  await navigator.clipboard.writeText(field.value);
  copy.textContent = "Copied";
});
