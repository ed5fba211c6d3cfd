// Loads the app, and says so if it cannot.
import { find } from "./dom.js";
import { causeOf, notify } from "./notices.js";

addEventListener("unhandledrejection", ({ reason }) =>
  notify("failure", "fault", `That did not work: ${causeOf(reason)}.`),
);

try {
  await import("./main.js");
  find("p", "loading").remove();
} catch (error) {
  find("p", "loading").textContent = `dawson could not start: ${causeOf(error)}.`;
}
