// Drags a man with the mouse. A finger scrolls the page instead, and moves men by two taps.
import { make } from "./dom.js";

/** A press that moves fewer pixels than this is a click. */
const SLACK = 10;

/**
 * Follows a press. If it becomes a drag, `drop` gets the square on which it ends, if it ends on one.
 * @param {PointerEvent} press
 * @param {string} picture The solver's markup of the man.
 * @param {(square: string | undefined) => void} drop
 */
export function drag(press, picture, drop) {
  if (press.pointerType === "touch" || press.button !== 0) return;
  const innerHTML = `<svg class="men" viewBox="0 0 100 100">${picture}</svg>`;
  const ghost = make("div", { className: "ghost", innerHTML });
  const over = new AbortController();
  const { signal } = over;
  const end = () => {
    over.abort();
    ghost.remove();
  };
  /** @type {(event: PointerEvent) => void} */
  const follow = ({ clientX, clientY }) => {
    if (Math.hypot(clientX - press.clientX, clientY - press.clientY) > SLACK)
      document.body.append(ghost);
    ghost.style.translate = `${clientX}px ${clientY}px`;
  };
  /** @type {(event: PointerEvent) => void} */
  const release = ({ clientX, clientY }) => {
    const under = document.elementFromPoint(clientX, clientY)?.closest("#squares button");
    // A press that ends where it began is a click, however the hand has shaken.
    if (ghost.isConnected && under !== press.target)
      drop(under?.getAttribute("value") ?? undefined);
    end();
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", end, { signal });
}
