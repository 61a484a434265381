// A review queue leads from document to document, and each has its own undo. So that Ctrl+Z means the person's last
// change, and not an older one in the document that happens to be open, this remembers where the changes were made.

import { asked, on, say, setup } from "./page.js";
import { confirmServer } from "./queue.js";

const STORE = `alignui-trail:${setup.user}:${setup.urls.queue}`;
const KEPT = 100;

const read = () => (asked.has("queue") ? JSON.parse(sessionStorage[STORE] ?? "[]") : []);
const write = (trail) => (sessionStorage[STORE] = JSON.stringify(trail.slice(-KEPT)));

on("queued", ({ change }) => {
  const step = { layer: setup.id, address: location.href };
  if (asked.has("queue")) write(change.kind === "undo" ? read().slice(0, -1) : [...read(), step]);
  else sessionStorage.removeItem(STORE);
});

let isLeaving = false;

/** A document that the person was led back to, and left as it was, is not in the way again. */
export function isLastChangeElsewhere() {
  const last = read().at(-1);
  if (last?.revisited && last.layer !== setup.id && !isLeaving) write([]);
  return (read().at(-1)?.layer ?? setup.id) !== setup.id;
}

export async function goToLastChange() {
  await confirmServer();
  isLeaving = true;
  const trail = read();
  trail.at(-1).revisited = true;
  write(trail);
  location.assign(`${trail.at(-1).address}&revisited`);
}

if (asked.has("revisited")) say("Your last change was in this document. Press Ctrl+Z again to undo it.");
