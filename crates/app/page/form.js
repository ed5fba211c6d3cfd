// The fields that state the problem beside its text.
/** @import { Field } from "./protocol.js" */
import { catalogue, conditionIn } from "./catalogue.js";
import { choose } from "./chooser.js";
import { find, make, onClick } from "./dom.js";
import { draft } from "./draft.js";
import { askForTwin } from "./twins.js";

/** @type {[Field, HTMLInputElement | HTMLTextAreaElement][]} A textarea has a command on each line. */
const FIELDS = [
  ["stipulation", find("input", "stipulation")],
  ["options", find("input", "options")],
  ["intended", find("input", "intended")],
  ["author", find("textarea", "author")],
  ["origin", find("textarea", "origin")],
  ["solution", find("textarea", "solution")],
];
const LISTS = /** @type {const} */ ({ conditions: "Condition", twins: "Twin" });

/** The stay in one field, whose typing is undone as a whole. */
let spell = {};
document.addEventListener("focusin", () => {
  spell = {};
});

/** @type {(field: Field) => string[]} */
const valuesOf = (field) => draft.sketch?.form?.fields[field] ?? [];
/** @type {(field: Field) => HTMLInputElement[]} */
const inputsOf = (field) => [...find("ul", field).querySelectorAll("input")];
/** @type {(field: Field) => string[]} */
const typedIn = (field) => inputsOf(field).map(({ value }) => value);
/** @type {(field: Field, values: string[]) => void} */
const set = (field, values) => draft.edit({ kind: "set", field, values });

/** @type {(field: keyof typeof LISTS, value: string, index: number) => HTMLElement} */
function row(field, value, index) {
  const ariaLabel = `${LISTS[field]} ${index + 1}`;
  const input = make("input", { value, ariaLabel, autocomplete: "off" });
  const remove = make("button", { ariaLabel: `Remove ${ariaLabel.toLowerCase()}` }, "Remove");
  const item = make("li", {}, input, remove);
  const rule = field === "conditions" && conditionIn(value)?.rule;
  if (rule) item.append(make("details", {}, make("summary", {}, "Its rule"), rule));
  input.addEventListener("input", () =>
    draft.edit({ kind: "set", field, values: typedIn(field) }, spell),
  );
  remove.addEventListener("click", () => {
    item.remove();
    set(field, typedIn(field));
    find("button", `add-${field}`).focus();
  });
  return item;
}

/** @type {(field: keyof typeof LISTS, value: string) => void} */
function add(field, value) {
  find("ul", field).append(row(field, value, inputsOf(field).length));
  set(field, typedIn(field));
}

// The field in which the user is typing keeps what is typed.
draft.addEventListener("sketch", () => {
  for (const id of ["form", "more"]) find("fieldset", id).disabled = !draft.sketch?.form;
  if (draft.isBusy()) return;
  for (const [field, input] of FIELDS) {
    const value = valuesOf(field).join(input instanceof HTMLInputElement ? " " : "\n");
    if (input !== document.activeElement) input.value = value;
  }
  for (const field of /** @type {const} */ (["conditions", "twins"])) {
    const [list, values] = [find("ul", field), valuesOf(field)];
    if (list.querySelector("input:focus") || typedIn(field).join("\n") === values.join("\n"))
      continue;
    list.replaceChildren(...values.map((value, index) => row(field, value, index)));
  }
});
draft.addEventListener("open", () => {
  for (const id of ["form", "more"]) find("fieldset", id).disabled = true;
});

for (const [field, input] of FIELDS) {
  input.addEventListener("input", () =>
    draft.edit({ kind: "set", field, values: input.value.split("\n") }, spell),
  );
}

onClick("choose-stipulation", async () => {
  const { Stipulations, Goals } = catalogue.topics;
  // A prefix such as `exact-` is typed before a stipulation.
  const whole = Stipulations.filter(({ names }) => !/->?$/.test(names[0]));
  const topic = await choose("Stipulation, or another goal", [...whole, ...Goals]);
  if (!topic) return;
  const [name, old] = [topic.names[0], valuesOf("stipulation")[0] ?? ""];
  const moves = old.match(/[\d.]+$/)?.[0] ?? "2";
  const play = old.match(/^[a-z-]*(?=[#=])/)?.[0] ?? "";
  const counted = name.replace(/#n$/, `#${moves}`).replace(/^(dia|a=>b)$/, (it) => it + moves);
  set("stipulation", [Goals.includes(topic) ? play + name + moves : counted]);
});

onClick("add-conditions", async () => {
  const topic = await choose("Condition", catalogue.topics.Conditions);
  if (topic) add("conditions", topic.names[draft.sketch?.form?.language ?? 0]);
});

onClick("add-twins", async () => {
  const twin = await askForTwin(draft.sketch?.form?.language ?? 0);
  if (twin) add("twins", twin);
});
