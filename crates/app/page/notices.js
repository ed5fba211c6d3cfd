// Messages at the foot of the window. They stay until they are closed or replaced.
/** @import { Tone } from "./protocol.js" */
import { find, make } from "./dom.js";

const notices = find("div", "notices");

/** @type {(message: string) => string} With a typesetter's quotation marks for a terminal's. */
export const quoted = (message) => message.replace(/`([^`]*)`/g, "“$1”");

/**
 * Shows a message in place of the last one on its subject, and returns the element of its text.
 * @param {string} subject
 * @param {Tone} tone
 * @param {string} text
 * @param {{label: string, act: () => void}} [offer] A button beside it.
 */
export function notify(subject, tone, text, offer) {
  dismiss(subject);
  const words = make("p", {}, quoted(text));
  const notice = make("div", { className: `note ${tone}` }, words);
  notice.dataset.subject = subject;
  for (const { label, act } of [...(offer ? [offer] : []), { label: "Close", act() {} }]) {
    const onclick = () => {
      notice.remove();
      act();
    };
    notice.append(make("button", { onclick }, label));
  }
  notices.append(notice);
  return words;
}

/** @type {(subject: string) => void} */
export const dismiss = (subject) => notices.querySelector(`[data-subject="${subject}"]`)?.remove();

/** @type {(error: unknown) => string} */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));
