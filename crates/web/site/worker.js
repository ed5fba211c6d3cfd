// Runs the solver, which posts the events of each request itself.
import { answer, initSync } from "./engine.js";

addEventListener("message", ({ data: { module, request } }) => {
  try {
    initSync({ module });
    answer(request);
  } catch (error) {
    const advice = "it may need more memory than a browser gives, so try the dawson program";
    postMessage({ crash: `the solver has failed (${error}); ${advice}` });
  }
});
