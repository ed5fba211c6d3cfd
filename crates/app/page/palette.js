// The men and tools beside the board, of which one is in the hand.
/** @import { Board, Man } from "./protocol.js" */
import { catalogue, manName } from "./catalogue.js";
import { choose } from "./chooser.js";
import { find, make, onClick } from "./dom.js";
import { draft } from "./draft.js";
import { drag } from "./drag.js";

/** @typedef {Man | "move" | "remove"} Tool */

const HINTS = {
  move: "Drag a man, or choose him and then his new square.",
  remove: "Choose the squares to be emptied.",
};

const ORTHODOX = ["White", "Black"].flatMap((colour) =>
  [..."KQRBSP"].map((piece) => ({ colour, piece, attributes: [] })),
);
draft.palette = [...ORTHODOX];

/** @type {Tool} */
let chosen = "move";
/** The palette that is shown, as JSON. */
let shown = "";

export const tool = () => chosen;

/** @type {(tool: Tool) => string} */
const keyOf = (tool) =>
  typeof tool === "string" ? tool : [tool.colour, tool.piece, ...tool.attributes].join(" ");

/** @type {(text?: string) => void} Says what to do next; without a text, what the tool does. */
export function hint(text) {
  const usual =
    typeof chosen === "string" ? HINTS[chosen] : `Choose squares for the ${manName(chosen)}.`;
  find("p", "hint").textContent = text ?? usual;
}

/** @type {(tool: Tool) => void} */
function take(tool) {
  chosen = tool;
  for (const button of find("fieldset", "palette").querySelectorAll("button[value]")) {
    button.ariaPressed = String(button.getAttribute("value") === keyOf(tool));
  }
  hint();
}

/** @type {(entry: Board["palette"][number]) => HTMLButtonElement} */
function manButton({ man, picture }) {
  const [name, innerHTML] = [
    manName(man),
    `<svg class="men" viewBox="0 0 100 100">${picture}</svg>`,
  ];
  const button = make("button", { value: keyOf(man), title: name, ariaLabel: name, innerHTML });
  button.addEventListener("click", () => take(keyOf(chosen) === keyOf(man) ? "move" : man));
  button.addEventListener("pointerdown", (event) =>
    drag(event, picture, (square) => square && draft.edit({ kind: "put", square, man })),
  );
  return button;
}

draft.addEventListener("sketch", () => {
  const palette = draft.sketch?.board?.palette;
  if (!palette || JSON.stringify(palette) === shown) return;
  shown = JSON.stringify(palette);
  find("div", "men").replaceChildren(...palette.map(manButton));
  take(chosen);
});

/** @type {(type: string, name: string, value: string, title: string) => HTMLElement} */
function choice(type, name, value, title) {
  const input = make("input", { type, name, value, checked: value === "White" });
  return make("label", { title }, input, value);
}

const attributes = catalogue.topics.Attributes.filter(({ names }) => names[0] !== "Neutral");
const details = make(
  "form",
  { method: "dialog" },
  make(
    "fieldset",
    { className: "choices", ariaLabel: "Colour" },
    ...["White", "Black", "Neutral"].map((colour) => choice("radio", "colour", colour, "")),
  ),
  make(
    "details",
    {},
    make("summary", {}, "Royal, paralysing and other attributes"),
    make(
      "div",
      { className: "choices" },
      ...attributes.map(({ names, rule }) => choice("checkbox", "attribute", names[0], rule)),
    ),
  ),
);

onClick("tool-move", () => take("move"));
onClick("tool-remove", () => take("remove"));
onClick("fairy", async () => {
  // A hunter's code is a pattern, and is typed into the text.
  const pieces = catalogue.topics.Pieces.filter(({ names }) => !names[0].includes("/"));
  const piece = await choose("Fairy or neutral man", pieces, details);
  if (!piece) return;
  const data = new FormData(details);
  const [colour, borne] = [String(data.get("colour")), data.getAll("attribute").map(String)];
  const man = { colour, piece: piece.names[0], attributes: borne };
  if (!draft.palette.some((other) => keyOf(other) === keyOf(man))) draft.palette.push(man);
  take(man);
  await draft.redraw();
});
