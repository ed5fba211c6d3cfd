// Takes in problems from files that are chosen or dropped, and from pasted text.
/** @import { FileData, Imported, Item } from "./protocol.js" */
import { testAll } from "./batch.js";
import { catalogue } from "./catalogue.js";
import { find, isField, onClick } from "./dom.js";
import { draft, textOf } from "./draft.js";
import { linkedText } from "./link.js";
import { causeOf, dismiss, notify } from "./notices.js";
import { go, place } from "./place.js";
import { addCollection, addProblems, newItem } from "./shelf.js";
import { ask, Refusal } from "./solver.js";
import { refused } from "./verdicts.js";

/** @type {[string, RegExp][]} The formats that a text without a file's name shows by its own signs. */
const SIGNS = [
  ["inp", /^(BeginProblem|AnfangProblem|DebutProbleme|Pieces +(White|Black))\b/im],
  ["olv", /^algebraic: */m],
  ["pgn", /^\[(Event|FEN) "/m],
  ["tex", /\\begin\{diagram\}/],
];

/** @type {(text: string) => string | undefined} */
export const formatOf = (text) => SIGNS.find(([, sign]) => sign.test(text))?.[0];

/** @type {(name: string, contents: Blob) => Promise<FileData>} */
function read(name, contents) {
  return new Promise((resolve) => {
    const advice = "divide it, or use `dawson verify` in a terminal";
    const error = `it is larger than the limit of ${catalogue.largestFile >> 20} MB; ${advice}`;
    if (contents.size > catalogue.largestFile) return resolve({ name, error });
    const reader = new FileReader();
    reader.onload = () => resolve({ name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => resolve({ name, error: "it cannot be read, or is a folder" });
    reader.readAsDataURL(contents);
  });
}

/** @type {(imported: Imported) => Item} */
const itemOf = ({ refusal, ...rest }) => ({
  ...newItem(""),
  ...rest,
  verdict: refusal ? refused(refusal) : undefined,
});

/** @type {(files: FileData[]) => Promise<Item[]>} Tells the user of each file that is refused. */
async function problemsIn(files) {
  const [items, faults] = [/** @type {Item[]} */ ([]), /** @type {string[]} */ ([])];
  for (const { name, base64 = "", error } of files) {
    notify("opening", "plain", `Reading ${name}…`);
    try {
      if (error) throw new Error(error);
      items.push(...(await ask("import", { name, base64 })).map(itemOf));
    } catch (error) {
      const line = error instanceof Refusal && error.line ? `line ${error.line}: ` : "";
      faults.push(`${name} is not opened: ${line}${causeOf(error)}.`);
    }
  }
  if (faults.length > 0) notify("opening", "fault", faults.join("\n"));
  else dismiss("opening");
  return items;
}

/**
 * Opens files as a new collection or into the one shown, and tests their problems.
 * @param {FileData[]} files
 * @param {"new" | "shown"} into
 * @returns {Promise<boolean>} Whether any problem was found.
 */
export async function openFiles(files, into) {
  const shown = place().collection;
  const items = await problemsIn(files);
  if (items.length === 0) return false;
  const name = files[0]?.name.replace(/\.\w+$/, "") + (files.length > 1 ? " and others" : "");
  const collection = into === "new" ? addCollection(name, []) : shown;
  addProblems(collection, items);
  go(collection, items.length === 1 ? items[0] : undefined);
  if (items.length > 1) void testAll(collection);
  return true;
}

/** @type {(text: string, format: string) => Promise<boolean>} A link stands for its problem. */
export async function openText(text, format) {
  const own = linkedText(text.trim()) ?? { text, format };
  return openFiles([await read(`pasted.${own.format}`, new Blob([own.text]))], "shown");
}

/** Gives the desk the first problem of its text, in Popeye's language, and adds any others. */
export async function replaceByItsProblems() {
  const { at } = draft;
  if (!at) return;
  const { text, format } = at.item;
  const [first, ...others] = await problemsIn([await read(`text.${format}`, new Blob([text]))]);
  if (!first || at.item.text !== text) return;
  if (first.text === text) throw new Error("only its own format can say all that this text says");
  at.item.notes.push(...first.notes);
  at.collection.problems.splice(at.collection.problems.indexOf(at.item) + 1, 0, ...others);
  draft.write(textOf(first), undefined, at);
  go(at.collection, at.item);
}

/** @type {(files: FileList, into: "new" | "shown") => Promise<unknown>} */
const openChosen = async (files, into) =>
  openFiles(await Promise.all([...files].map((file) => read(file.name, file))), into);

const picker = find("input", "file-picker");
for (const into of /** @type {const} */ (["new", "shown"])) {
  onClick(`files-${into}`, () => {
    picker.value = "";
    picker.onchange = () => picker.files && openChosen(picker.files, into);
    picker.click();
  });
}

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void openChosen(event.dataTransfer.files, "new");
});
addEventListener("paste", (event) => {
  if (isField(event.target) || !event.clipboardData) return;
  const [{ files }, text] = [event.clipboardData, event.clipboardData.getData("text")];
  if (text.trim()) void openText(text, formatOf(text) ?? "txt");
  else if (files.length > 0) void openChosen(files, "new");
});

const dialog = find("dialog", "paste");
const [pasted, format] = [find("textarea", "pasted"), find("select", "pasted-format")];
onClick("show-paste", () => dialog.showModal());
onClick("add-pasted", async () => {
  dialog.close();
  if (await openText(pasted.value, format.value || formatOf(pasted.value) || "txt"))
    pasted.value = "";
});
// The box is no part of a collection, so the browser asks before its text is thrown away.
addEventListener("beforeunload", (event) => {
  if (pasted.value.trim()) event.preventDefault();
});
