// Asks how a new twin differs, and spells that in Popeye's language.
/** @import { Language, Names } from "./protocol.js" */
import { catalogue } from "./catalogue.js";
import { find, make } from "./dom.js";

/** @type {[keyword: string, label: string, question: string, example: string | Names][]} */
const KINDS = [
  ["Move", "Move a man", "From where to where?", "b6 b5"],
  ["Exchange", "Exchange two men", "Their squares", "b6 g2"],
  ["Remove", "Remove a man", "His square", "b6"],
  [
    "Add",
    "Add or replace a man",
    "Colour, piece and square",
    ["White Bd4", "Weiss Ld4", "Blanc Fd4"],
  ],
  ["Substitute", "Change all men of a kind", "The old piece and the new", ["S B", "S L", "C F"]],
  ["Stipulation", "Another stipulation", "The stipulation", "h=2"],
  ["Condition", "Other conditions", "All the twin's conditions", "Circe"],
  ["Rotate", "Turn the board", "Degrees anticlockwise: 90, 180 or 270", "180"],
  ["Mirror", "Mirror the board", "Two corners that change places", "a1<-->h1"],
  ["Shift", "Shift all men", "A square, and where it goes", "a1 b1"],
  ["PolishType", "Reverse all colours", "", ""],
];

const dialog = find("dialog", "twin");
const [kind, detail] = [find("select", "twin-kind"), find("input", "twin-detail")];
const continued = find("input", "twin-continued");
kind.append(...KINDS.map(([value, label]) => make("option", { value }, label)));

/** @type {(language: Language) => Promise<string | undefined>} */
export function askForTwin(language) {
  /** @type {(english: string) => string} */
  const spelt = (english) =>
    catalogue.twinKeywords.find((names) => names[0] === english)?.[language] ?? english;
  const explain = () => {
    const [, , question, example = ""] = KINDS[kind.selectedIndex] ?? [];
    const shown = typeof example === "string" ? example : example[language];
    find("span", "twin-question").textContent = question ? `${question} (such as ${shown})` : "";
    Object.assign(detail, { hidden: !question, required: Boolean(question), value: "" });
  };
  kind.onchange = explain;
  explain();
  continued.checked = false;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const keywords = ["Twin", ...(continued.checked ? ["Continued"] : []), kind.value].map(spelt);
      resolve(dialog.returnValue ? [...keywords, detail.value].join(" ").trim() : undefined);
    };
  });
}
