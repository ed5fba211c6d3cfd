// The problem's text, with its error marked in place.
/** @import { Failure } from "./protocol.js" */
import { find, make, onClick } from "./dom.js";
import { draft } from "./draft.js";
import { formatOf, openText, replaceByItsProblems } from "./files.js";
import { quoted } from "./notices.js";

/** After so many milliseconds without a key, typing counts as a new change. */
const PAUSE = 1500;
/** A longer paste is taken for a collection. */
const LONGEST_PASTE = 100_000;

const area = find("textarea", "text");
/** It lies behind the textarea, holds the same text, and gives it its height and its mark. */
const mirror = find("div", "mirror");
let [spell, lastKey] = [{}, 0];

/** @type {(failure: Failure) => [number, number]} The underlined word, or else the whole line. */
function rangeOf({ line, excerpt }) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const whole = lines[line - 1] ?? "";
  const [, quoted = "", indent = "", carets = ""] = excerpt?.match(/\| (.*)\n *\| ( *)(\^+)/) ?? [];
  const at = quoted ? whole.indexOf(quoted) : -1;
  const from = start + at + indent.length;
  return at < 0 ? [start, start + whole.length] : [from, from + carets.length];
}

/** @type {(failure?: Failure | null) => void} */
function mark(failure) {
  const text = area.value;
  const [start, end] = failure?.line ? rangeOf(failure) : [0, 0];
  const marked = end > start ? make("mark", {}, text.slice(start, end)) : "";
  mirror.replaceChildren(text.slice(0, start), marked, `${text.slice(end)}\n`);
}

/** @type {(failure: Failure) => HTMLElement} The message, with a button that leads to its place. */
export function errorNote(failure) {
  const message = quoted(failure.message).replace(/^./, (first) => first.toUpperCase());
  const note = make("p", { className: "note fault" }, message);
  const onclick = () => {
    area.focus();
    area.setSelectionRange(...rangeOf(failure));
    mirror.querySelector("mark")?.scrollIntoView({ block: "center" });
  };
  if (failure.line)
    note.append(" ", make("button", { className: "link", onclick }, `Line ${failure.line}`));
  return note;
}

function showText() {
  const text = draft.at?.item.text ?? "";
  if (area.value !== text) area.value = text;
  mark();
}

draft.addEventListener("open", showText);
draft.addEventListener("change", showText);
draft.addEventListener("sketch", () => {
  const { error, form, isSeveral, warnings = [] } = draft.sketch ?? {};
  const notes = [...warnings, ...(draft.at?.item.notes ?? [])];
  mark(error);
  area.ariaInvalid = String(Boolean(error));
  find("div", "error").replaceChildren(
    error ? errorNote(error) : "",
    ...notes.map((note) => make("p", { className: "note open" }, note)),
  );
  find("div", "form-error").replaceChildren(error ? errorNote(error) : "");
  find("span", "text-label").textContent = form
    ? "Popeye text"
    : "Text, in the format in which it came";
  convert.hidden = !isSeveral && Boolean(form || error);
  convert.textContent = isSeveral ? "Split into its problems" : "Rewrite as Popeye text";
});

area.addEventListener("input", (event) => {
  if (!draft.at) return;
  const isPaste = event instanceof InputEvent && event.inputType === "insertFromPaste";
  if (isPaste || event.timeStamp - lastKey > PAUSE) spell = {};
  lastKey = isPaste ? 0 : event.timeStamp;
  const text = area.value;
  draft.write(
    { text, format: formatOf(text) ?? (text.trim() ? draft.at.item.format : "inp") },
    spell,
  );
});

area.addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (pasted.length <= LONGEST_PASTE) return;
  event.preventDefault();
  void openText(pasted, formatOf(pasted) ?? "txt");
});

const convert = onClick("convert", replaceByItsProblems);
