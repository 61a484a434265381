// The header's figures, the saved mark, and word of changes that were refused.

import { byId, counted, dismiss, make, notify, on, say, setup } from "./page.js";
import { link, unsaved } from "./queue.js";
import { allRows } from "./rows.js";
import { showing } from "./switches.js";

const figure = (count) => count.toLocaleString("en");
let standing = setup.layer;

function drawEnding() {
  const left = standing.link_count - standing.accepted_count;
  const hint =
    showing.filter === "disputed" ? " Methods can disagree only once they have been compared, on the Scores page." : "";
  const ending = left
    ? `The end. ${counted(left, "link")} ${left === 1 ? "is" : "are"} not accepted yet.`
    : "✓ Every link is accepted.";
  byId("ending").textContent = !showing.filter
    ? ending
    : allRows().length
      ? "No more links of this kind."
      : `No link is of this kind.${hint}`;
  if (!left && !showing.filter && setup.urls.export)
    byId("ending").append(" ", make("a", { class: "button", href: setup.urls.export }, "Export this document"));
}

on("rows", drawEnding);

on("standing", (layer) => {
  if (layer.revision < standing.revision) return;
  standing = layer;
  Object.assign(byId("progress"), { max: layer.link_count || 1, value: layer.accepted_count });
  byId("accepted").textContent = `${figure(layer.accepted_count)} / ${figure(layer.link_count)}`;
  Object.assign(byId("doubts"), {
    hidden: !layer.doubtful_count,
    textContent: `${figure(layer.doubtful_count)} doubtful`,
  });
  Object.assign(byId("flags"), { hidden: !layer.flagged_count, textContent: `${figure(layer.flagged_count)} flagged` });
  drawEnding();
});

export function drawSaving() {
  const [mark, count] = [byId("saving"), unsaved()];
  if (!mark) return;
  const trouble =
    link.obstacle && (link.obstacle.status === 401 ? "Signed out" : link.obstacle.status ? "Cannot save" : "Offline");
  mark.dataset.state = trouble ? "waiting" : count ? "saving" : "saved";
  mark.textContent = trouble
    ? `${trouble}: ${count ? `${counted(count, "change")} waiting` : "all saved"}`
    : count
      ? "Saving…"
      : "Saved";
}

on("saving", drawSaving);

let refusals = 0;

on("refused", ({ change, message, conflict }) => {
  const typed = change.text || change.comment;
  if (!conflict && !typed && ["undo", "redo"].includes(change.kind)) return say(message);
  // What was typed stays on the page, so that it need not be typed again.
  const name = typed ? `typed-${refusals++}` : "refused";
  const outcome = change.seen ? " Yours was not made, and the rows now show how things stand." : "";
  const text = make(
    "span",
    {},
    message,
    conflict && outcome,
    typed && ["\nYou typed: ", make("span", { class: "reading" }, typed)],
  );
  notify(
    name,
    "warning",
    text,
    make("button", { class: "button small push", onclick: () => dismiss(name) }, "Dismiss"),
  );
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss("refused"));

// Marking the document done leaves the page, so what is still being saved must go first.
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post" || !unsaved()) return;
  event.preventDefault();
  say("Some changes are not saved yet. Try again when the page says Saved.");
});
