// The pieces, conditions and stipulations that the solver knows.
/** @import { Man, Topic } from "./protocol.js" */
import { ask } from "./solver.js";

export const catalogue = await ask("catalogue", {});

/** @type {(man: Man) => string} `white royal grasshopper`. */
export function manName({ colour, attributes, piece }) {
  const known = catalogue.topics.Pieces.find(({ names }) => names[0] === piece);
  return [colour, ...attributes, known?.title ?? piece].join(" ").toLowerCase();
}

/** @type {(typed: string) => Topic | undefined} The condition whose whole name opens a text. */
export function conditionIn(typed) {
  const word = typed.trim().split(" ")[0]?.toLowerCase();
  return catalogue.topics.Conditions.find(({ names }) =>
    names.some((name) => name.toLowerCase() === word),
  );
}
