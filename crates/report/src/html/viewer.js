// Steps through the play of each <article>, in a report and in the app.
//
// A move's button holds the numbers of its node and of that node's parent and, for each of its
// stages, the way taken, the squares that change and those that are marked: "c4-f7 c4: f7:wB0 +g8".
// A twin's heading is a node without a parent, and holds its own board and caption in a <template>.
(() => {
  const UNIT = 100;
  /** The parts of a figure that a twin replaces. */
  const PARTS = [".board", ".stipulation", ".rules"];
  /** @type {Record<string, {words: string, shape: string}>} */
  const MARKS = {
    "+": { words: "appears on", shape: '<circle class="arrived" cx="50" cy="50" r="46"/>' },
    "=": { words: "changes on", shape: '<path class="changed" d="M5 5h90v90H5z"/>' },
    "-": { words: "leaves", shape: '<path class="vanished" d="M25 25l50 50m0-50-50 50"/>' },
  };

  /** @typedef {{stop: HTMLElement, stage: number}} Place A twin's start, or a stage of a move. */
  /**
   * @typedef {object} State
   * @property {Element[]} diagram The figure's own parts, while others stand in their place.
   * @property {Place} place
   * @property {HTMLElement[]} line The twin and the moves that lead to the place.
   */
  /** @type {WeakMap<Element, State>} By the card's play, so that new play starts afresh. */
  const states = new WeakMap();
  /** @type {WeakMap<Element, HTMLElement[]>} The line last played, along which Next undoes Back. */
  const lastLines = new WeakMap();
  /** @type {Element | null | undefined} The card that was last clicked or jumped to. */
  let active;

  /** @type {(root: ParentNode, selector: string) => HTMLElement} A part that every card has. */
  const part = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  /** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
  const all = (root, selector) =>
    /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  /** @type {(card: Element) => State | undefined} There is none while the diagram is shown. */
  const stateOf = (card) => states.get(part(card, ".play"));
  /** @type {(stop: HTMLElement) => string[]} */
  const stagesOf = (stop) => stop.dataset.stages?.split("|") ?? [];
  /** @type {(stop: HTMLElement) => Place} */
  const endOf = (stop) => ({ stop, stage: Math.max(stagesOf(stop).length - 1, 0) });
  /** @type {(stop: HTMLElement) => HTMLElement} */
  const buttonOf = (stop) => stop.querySelector("button") ?? stop;
  /** @type {(stop: HTMLElement) => boolean} A lone start that is the diagram is no stop of its own. */
  const isSilent = (stop) => stop.matches(".twin[hidden]") && !stop.querySelector("template");

  /** @type {(card: Element, last: HTMLElement) => HTMLElement[]} A twin, then its moves. */
  function lineTo(card, last) {
    const byNode = new Map(all(card, "[data-node]").map((stop) => [stop.dataset.node, stop]));
    const line = [];
    for (let stop = byNode.get(last.dataset.node); stop; stop = byNode.get(stop.dataset.parent)) {
      line.unshift(stop);
    }
    return line;
  }

  /** @type {(board: HTMLElement, square: string) => [number, number]} */
  const corner = (board, square) => [
    (square.charCodeAt(0) - 97) * UNIT,
    (Number(board.dataset.ranks) - Number(square.slice(1))) * UNIT,
  ];

  /** @type {(token: string, index: number, tokens: string[]) => string} */
  function seated(token, index, tokens) {
    const letters = token.length > 3 ? `<text x="98" y="94">${token.slice(3)}</text>` : "";
    const columns = Math.ceil(Math.sqrt(tokens.length));
    const side = UNIT / columns;
    const [x, y, scale] =
      tokens.length === 2
        ? [index * 36, index * 36, 0.64]
        : [(index % columns) * side, Math.floor(index / columns) * side, 1 / columns];
    const use = `<use href="#${token.slice(0, 3)}"/>`;
    return `<g transform="translate(${x} ${y}) scale(${scale})">${use}${letters}</g>`;
  }

  /** @type {(board: HTMLElement, stage: string) => void} */
  function apply(board, stage) {
    for (const change of stage.split(" ").filter((word) => word.includes(":"))) {
      const [square = "", tokens] = change.split(":");
      board.querySelector(`[data-square="${square}"]`)?.remove();
      if (!tokens) continue;
      const men = tokens.split(",").map(seated).join("");
      const cell = `<g data-square="${square}" transform="translate(${corner(board, square)})">${men}</g>`;
      part(board, ".men").insertAdjacentHTML("beforeend", cell);
    }
  }

  /** @type {(stage: string) => string[]} The two ends of its way. A pass has none. */
  const wayOf = (stage) => stage.match(/^(\w+)-(\w+)/)?.slice(1) ?? [];

  /** @type {(stage: string) => {words: string, shape: string, square: string}[]} */
  const marksOf = (stage) =>
    stage.split(" ").flatMap((word) => {
      const mark = word.length > 1 && MARKS[word.charAt(0)];
      return mark ? [{ ...mark, square: word.slice(1) }] : [];
    });

  /** @type {(board: HTMLElement, stages: string[]) => void} Draws the ways, the last one boldly. */
  function trace(board, stages) {
    const last = stages.at(-1) ?? "";
    const ends = wayOf(last).map((square) => {
      const [x, y] = corner(board, square);
      return `<rect x="${x}" y="${y}" width="${UNIT}" height="${UNIT}"/>`;
    });
    const lines = stages.map((stage, index) => {
      const points = wayOf(stage).map((square) => corner(board, square).map((at) => at + UNIT / 2));
      const age = index < stages.length - 1 ? "earlier" : "latest";
      return `<polyline class="${age}" points="${points.join(" ")}"/>`;
    });
    part(board, ".trail").innerHTML = [...ends, ...lines].join("");
    part(board, ".marks").innerHTML = marksOf(last)
      .map(({ shape, square }) => `<g transform="translate(${corner(board, square)})">${shape}</g>`)
      .join("");
  }

  /** @type {(place: Place) => string} The words under the board. */
  function describe({ stop, stage }) {
    const stages = stagesOf(stop);
    const shown = stages[stage] ?? "";
    const step = `Step ${stage + 1} of ${stages.length}: ${wayOf(shown).join("–")}`;
    const effects = marksOf(shown).map(({ words, square }) => `a man ${words} ${square}`);
    const move = stages.length > 1 ? step : buttonOf(stop).textContent;
    return [move, ...effects].filter(Boolean).join("; ");
  }

  /** @type {(button: HTMLElement, stage: number, count: number) => void} Marks the move that is shown. */
  function hold(button, stage, count) {
    button.setAttribute("aria-current", "step");
    if (count < 2) return;
    button.dataset.progress = `${stage + 1}/${count}`;
    // A chain that is written in full has a comma after each sub-move.
    const steps = button.textContent.split(/(?<=, ?)(?! )/);
    if (steps.length !== count) return;
    const own = Object.assign(document.createElement("u"), { textContent: steps[stage] });
    button.replaceChildren(...steps.slice(0, stage), own, ...steps.slice(stage + 1));
  }

  /** @type {(button: HTMLElement) => void} */
  function release(button) {
    for (const name of ["aria-current", "data-progress"]) button.removeAttribute(name);
    button.replaceChildren(button.textContent);
  }

  /** @type {(card: Element, place: Place | null) => void} Without a place, shows the diagram. */
  function show(card, place) {
    const [figure, play, old] = [part(card, "figure"), part(card, ".play"), stateOf(card)];
    if (!old && !place) return;
    const diagram = old?.diagram ?? PARTS.map((selector) => part(figure, selector));
    if (old) release(buttonOf(old.place.stop));
    const line = place ? lineTo(card, place.stop) : [];
    const own = line[0]?.querySelector("template")?.content;
    for (const [index, selector] of PARTS.entries()) {
      const shown = own?.querySelector(selector) ?? diagram[index];
      if (shown) part(figure, selector).replaceWith(shown.cloneNode(true));
    }
    part(figure, ".now").textContent = place ? describe(place) : "";
    card.classList.toggle("playing", Boolean(place));
    states.delete(play);
    if (!place) return;

    const known = lastLines.get(play);
    lastLines.set(play, known?.includes(place.stop) ? known : line);
    states.set(play, { diagram, place, line });
    const [board, button] = [part(figure, ".board"), buttonOf(place.stop)];
    const stages = stagesOf(place.stop);
    const shown = stages.slice(0, place.stage + 1);
    for (const stage of [...line.slice(0, -1).flatMap(stagesOf), ...shown]) apply(board, stage);
    trace(board, shown);
    board.setAttribute("aria-label", `After ${button.textContent}`);
    hold(button, place.stage, stages.length);
  }

  /** @type {(card: Element, stop?: HTMLElement) => HTMLElement | undefined} The next stop in its line. */
  function after(card, stop) {
    const line = lastLines.get(part(card, ".play")) ?? [];
    const selector = stop ? `[data-parent="${stop.dataset.node}"]` : "[data-node]";
    const nodes = all(card, selector).sort(
      (a, b) => Number(a.dataset.node) - Number(b.dataset.node),
    );
    const next = line[stop ? line.indexOf(stop) + 1 : 0] ?? nodes[0];
    return next && isSilent(next) ? after(card, next) : next;
  }

  /** @type {(card: Element, place: Place | null, direction: number) => Place | null} */
  function otherRow(card, place, direction) {
    const rows = all(card, ".row:has([data-node]), .twin:not([hidden])");
    const own = rows.findIndex((row) => row.contains(place?.stop ?? null));
    const row = rows[own + direction];
    const stop = row?.matches(".twin") ? row : row && part(row, "[data-node]");
    return stop ? endOf(stop) : place;
  }

  /** @type {Record<string, (card: Element, place: Place | null) => Place | null>} Where each key leads. */
  const KEYS = {
    ArrowRight(card, place) {
      if (place && place.stage < endOf(place.stop).stage)
        return { ...place, stage: place.stage + 1 };
      const stop = after(card, place?.stop);
      return stop ? { stop, stage: 0 } : place;
    },
    ArrowLeft(card, place) {
      if (place && place.stage > 0) return { ...place, stage: place.stage - 1 };
      const parent = stateOf(card)?.line.at(-2);
      return parent && !isSilent(parent) ? endOf(parent) : null;
    },
    ArrowDown: (card, place) => otherRow(card, place, 1),
    ArrowUp: (card, place) => otherRow(card, place, -1),
    Escape: () => null,
  };

  /** @type {(card: Element, key: string) => HTMLElement | undefined} Gives the button that is reached. */
  function press(card, key) {
    const old = stateOf(card)?.place ?? null;
    const place = KEYS[key]?.(card, old) ?? null;
    show(card, place);
    if (!place) return undefined;
    if (place === old) {
      const end = key === "ArrowRight" ? "End of the line" : "No further line";
      part(card, ".now").textContent = `${describe(place)}. ${end}.`;
    }
    // On a narrow page the board stays at the top, and the move must not hide behind it.
    const [button, stage] = [buttonOf(place.stop), part(card, ".stage")];
    const covers = getComputedStyle(stage).position === "sticky";
    button.style.scrollMarginBlock = `${(covers ? stage.offsetHeight : 0) + 24}px 24px`;
    button.scrollIntoView({ block: "nearest" });
    return button;
  }

  /** @type {(card: Element) => number} How much of its board is on the screen, from 0 to 1. */
  function shareInView(card) {
    const whole = card.getBoundingClientRect();
    if (whole.bottom <= 0 || whole.top >= innerHeight) return 0;
    const { top, bottom, height } = part(card, ".frame").getBoundingClientRect();
    return (
      Math.max(Math.min(bottom, innerHeight) - Math.max(top, 0), 0) / Math.min(height, innerHeight)
    );
  }

  /** @type {() => Element | undefined} The active card if its board is in view, or else the one most so. */
  function cardBeingRead() {
    const cards = all(document, "article:has(nav)").map((card) => ({
      card,
      share: shareInView(card),
    }));
    const best = Math.max(0, ...cards.map(({ share }) => share).filter(Boolean));
    const seen = cards
      .filter(({ share }) => share > 0 && share > best - 0.1)
      .map(({ card }) => card);
    return seen.find((card) => card === active) ?? seen[0];
  }

  document.addEventListener("click", ({ target }) => {
    const card = target instanceof Element && target.closest("article:has(nav)");
    if (!card) return;
    active = card;
    const stop = target.closest("[data-node]");
    if (stop instanceof HTMLElement) show(card, endOf(stop));
    else if (target instanceof HTMLElement && target.dataset.key) press(card, target.dataset.key);
  });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (isTaken || !Object.hasOwn(KEYS, key)) return;
    if (target instanceof Element && target.closest("input, textarea, select, dialog")) return;
    const card = cardBeingRead();
    // Until a move is chosen, up and down scroll the page.
    if (!card || (!stateOf(card) && key !== "ArrowRight")) return;
    event.preventDefault();
    active = card;
    press(card, key)?.focus({ preventScroll: true });
  });

  /** The app sends this event to a card before it changes the figure. */
  document.addEventListener("showdiagram", ({ target }) => {
    if (target instanceof Element) show(target, null);
  });
  addEventListener("beforeprint", () => {
    for (const card of all(document, ".playing")) show(card, null);
  });
  addEventListener("hashchange", () => {
    active = document.querySelector("article:target");
  });
  active = document.getElementById(location.hash.slice(1));
  document.body.classList.add("live");
})();
