// The diagram on the desk, with a button over each square by which men are set up.
/** @import { Board } from "./protocol.js" */
import { manName } from "./catalogue.js";
import { find, make, onClick, parse } from "./dom.js";
import { draft } from "./draft.js";
import { drag } from "./drag.js";
import { hint, tool } from "./palette.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const NO_FIGURE =
  '<figure><p class="note plain">The diagram will appear when the text can be read.</p></figure>';

const card = find("article", "card");
const squares = make("div", { id: "squares", role: "group", ariaLabel: "Board" });
/** The markup that is shown. */
let shown = "";
/** @type {string | undefined} The square whose man has been picked up. */
let picked;

/** @type {(file: number, rank: number) => string} Both count from 0. */
const nameOf = (file, rank) => String.fromCharCode(97 + file) + (rank + 1);
/** @type {(square: string) => HTMLButtonElement | null} */
const buttonOf = (square) => squares.querySelector(`[value="${square}"]`);
/** @type {(square: string) => Board["men"]} */
const menOn = (square) => draft.sketch?.board?.men.filter((it) => it.square === square) ?? [];

/** Leaves the play, and tells whether any was shown. */
export function showDiagram() {
  const wasPlaying = card.classList.contains("playing");
  card.dispatchEvent(new Event("showdiagram", { bubbles: true }));
  return wasPlaying;
}

/** @type {(square: string | undefined) => void} */
function pick(square) {
  picked = square;
  for (const button of squares.querySelectorAll("button")) {
    button.classList.toggle("picked", button.value === square);
  }
  hint(square && `Choose the square to which the man on ${square} goes.`);
}

/** @type {(square: string) => void} */
function act(square) {
  const [from, chosen] = [picked, tool()];
  pick(undefined);
  if (showDiagram()) return;
  if (chosen === "remove") draft.edit({ kind: "remove", square });
  else if (chosen !== "move") draft.edit({ kind: "put", square, man: chosen });
  else if (from && from !== square) draft.edit({ kind: "move", from, to: square });
  else if (!from && menOn(square).length > 0) pick(square);
}

/** @type {(event: KeyboardEvent, file: number, rank: number) => void} */
function press(event, file, rank) {
  const { key } = event;
  const [square, step] = [nameOf(file, rank), STEPS[key]];
  if (event.ctrlKey || event.metaKey || event.altKey || card.classList.contains("playing")) return;
  if (step) buttonOf(nameOf(file + step[0], rank + step[1]))?.focus();
  else if (key === "Delete" || key === "Backspace") draft.edit({ kind: "remove", square });
  else if (key === "Escape") pick(undefined);
  else if (/^[kqrbsp]$/i.test(key)) {
    const piece = key.toUpperCase();
    const man = { colour: key === piece ? "White" : "Black", piece, attributes: [] };
    draft.edit({ kind: "put", square, man });
  } else return;
  event.preventDefault();
}

/** @type {(file: number, rank: number) => HTMLButtonElement} */
function squareButton(file, rank) {
  const from = nameOf(file, rank);
  const button = make("button", { value: from, tabIndex: file + rank === 0 ? 0 : -1 });
  button.addEventListener("click", () => act(from));
  button.addEventListener("keydown", (event) => press(event, file, rank));
  button.addEventListener("focus", () => {
    for (const other of squares.querySelectorAll("button"))
      other.tabIndex = other === button ? 0 : -1;
  });
  button.addEventListener("pointerdown", (event) => {
    const picture = card.querySelector(`.board [data-square="${from}"]`)?.innerHTML;
    if (!picture || card.classList.contains("playing")) return;
    drag(event, picture, (to) => {
      pick(undefined);
      if (to !== from)
        draft.edit(to ? { kind: "move", from, to } : { kind: "remove", square: from });
    });
  });
  return button;
}

/** @type {(board: Board) => void} */
function laySquares({ files, ranks }) {
  if (squares.dataset.size !== `${files}x${ranks}`) {
    squares.dataset.size = `${files}x${ranks}`;
    squares.style.setProperty("--files", String(files));
    squares.style.setProperty("--ranks", String(ranks));
    const buttons = Array.from({ length: files * ranks }, (_, index) =>
      squareButton(index % files, ranks - 1 - Math.floor(index / files)),
    );
    squares.replaceChildren(...buttons);
  }
  for (const button of squares.querySelectorAll("button")) {
    const men = menOn(button.value).map(({ man }) => manName(man));
    button.ariaLabel = [button.value, ...men].join(", ");
  }
}

function draw() {
  const { board, form } = draft.sketch ?? {};
  const figure = board?.figure ?? NO_FIGURE;
  if (figure !== shown) {
    const focused = squares.querySelector(":focus");
    showDiagram();
    card.querySelector("figure")?.replaceWith(parse(figure));
    card.querySelector(".frame:has(.board)")?.append(squares);
    shown = figure;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }
  if (board) laySquares(board);
  squares.inert = !form?.hasAllMen;
  find("fieldset", "palette").disabled = !form?.hasAllMen;
  card.classList.toggle("unread", form?.hasAllMen === false);
}

/** @type {(figure: string) => void} Takes a figure's legend, which names the men that appear in play too. */
export function showLegend(figure) {
  const legend = parse(figure).querySelector("ul");
  if (legend) card.querySelector("figure ul")?.replaceWith(legend);
}

draft.addEventListener("sketch", draw);
draft.addEventListener("open", () => {
  pick(undefined);
  shown = "";
  // Until its own sketch comes, the last problem's board must take no edits.
  squares.inert = true;
});
onClick("clear", () => draft.edit({ kind: "clear" }));
