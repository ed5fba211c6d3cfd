// Saves a collection as a file: its texts, a report, a column or a spreadsheet.
import { stopTesting, timeLimit } from "./batch.js";
import { catalogue } from "./catalogue.js";
import { download, find, make, onClick } from "./dom.js";
import { textOf } from "./draft.js";
import { dismiss, notify } from "./notices.js";
import { place } from "./place.js";
import { ask } from "./solver.js";

const dialog = find("dialog", "save");
const form = find("form", "save-form");

find("select", "notation").append(...catalogue.notations.map((name) => make("option", {}, name)));
onClick("show-save", () => dialog.showModal());

form.addEventListener("submit", async () => {
  const [{ collection }, data, stop] = [place(), new FormData(form), new AbortController()];
  const [kind = "", suffix] = String(data.get("form")).split(" ");
  const order = {
    form: kind,
    title: collection.name,
    problems: collection.problems.map((item, index) => ({
      ...textOf(item),
      source: item.source || `No. ${index + 1}`,
      notes: item.notes,
    })),
    firstNumber: Number(data.get("first-number")),
    notation: String(data.get("notation")) || null,
    seconds: timeLimit(),
  };
  // A document has every problem tested, so a run beside it would only halve its speed.
  if (kind !== "collection") stopTesting();
  const notice = notify("file", "plain", "Making the file…", {
    label: "Stop",
    act: () => stop.abort(),
  });
  try {
    const base64 = await ask("export", order, {
      signal: stop.signal,
      onProgress({ done, total }) {
        notice.textContent = `Making the file: problem ${done + 1} of ${total}…`;
      },
    });
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    download(
      `${collection.name}.${suffix}`,
      new Blob([bytes], { type: "application/octet-stream" }),
    );
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    dismiss("file");
  }
});
