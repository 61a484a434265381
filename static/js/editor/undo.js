// Undo and redo. A change that the server has not drawn yet is taken back from a copy of its rows, which works without
// the server. For any earlier one, the server must be there.

import { isWaiting } from "./connection.js";
import { focus, focusSentence, steadily } from "./focus.js";
import { restate } from "./foresee.js";
import { isTyping } from "./keys.js";
import { goTo } from "./moving.js";
import { byId, on, say, tell } from "./page.js";
import { send, sendNow, unsaved } from "./queue.js";
import { allRows, detailOf, grid, keyOfSeen, sentenceHolding } from "./rows.js";
import { goToLastChange, isLastChangeElsewhere } from "./trail.js";

/** For each change that can be undone or redone here, the page as it would then be. */
const snapshots = { undo: [], redo: [] };
const LONGEST_TURN = 2000;

function copyOf(row) {
  const copy = row.cloneNode(true);
  for (const handle of copy.querySelectorAll(".handle")) handle.remove();
  copy.dataset.detail = JSON.stringify(detailOf(row));
  return [row, copy];
}

const snapshot = (id, key, rows) => ({ id, key, order: [...grid.children], copies: new Map(rows.map(copyOf)) });

/** For a change that was just sent, and alters more rows than it names. */
export function keepForUndo(rows) {
  for (const [row, copy] of rows.map(copyOf)) snapshots.undo.at(-1).copies.set(row, copy);
}

/** The rows stay the same elements, because the other snapshots hold them too. */
function restore({ key, order, copies }) {
  steadily(() => {
    for (const [row, copy] of copies) {
      for (const name of row.getAttributeNames()) row.removeAttribute(name);
      for (const { name, value } of copy.attributes) row.setAttribute(name, value);
      row.replaceChildren(...copy.childNodes);
      row.detail = row.twins = undefined;
    }
    grid.replaceChildren(...order);
    const restored = [...copies.keys()].filter((row) => row.isConnected);
    restate(restored, {});
  });
  focusSentence(sentenceHolding(key) ?? focus.row.querySelector(".sentence"), { how: focus.how });
}

function forgetSnapshots() {
  snapshots.undo = [];
  snapshots.redo = [];
}

on("loaded", forgetSnapshots);

on("queued", ({ change, shown }) => {
  if (!shown) return forgetSnapshots();
  if (change.of) return;
  const keys = (change.seen ?? []).map(keyOfSeen);
  snapshots.undo.push(snapshot(change.id, keys[0], keys.map((key) => byId(`link-${key}`)).filter(Boolean)));
  snapshots.redo = [];
});

function reverseHere(kind) {
  const then = snapshots[kind].pop();
  const known = new Set(then.order);
  const differing = allRows().filter((row) => then.copies.has(row) || !known.has(row));
  snapshots[kind === "undo" ? "redo" : "undo"].push(snapshot(then.id, then.key, differing));
  send({ kind, of: then.id });
  restore(then);
  say(kind === "undo" ? "Undid your last change." : "Redid that change.");
}

let reversing = null;

async function reverseOnServer(kind) {
  if (kind === "undo" && isLastChangeElsewhere()) return goToLastChange();
  const result = await sendNow({ kind });
  tell(result);
  const undisturbed = !unsaved() && !document.body.dataset.mode && !document.querySelector("dialog[open]");
  if (typeof result.key === "number" && undisturbed && !isTyping(document.activeElement)) goTo(result.key, focus.how);
}

/** Quick presses take their turns. If the server keeps one waiting, those behind it are dropped. */
function reverse(kind, event) {
  if (!reversing && snapshots[kind].length) return reverseHere(kind);
  if (event?.repeat && (reversing || isWaiting())) return;
  const turn = (reversing = { pressedAt: performance.now(), before: reversing?.done });
  turn.done = (async () => {
    try {
      await turn.before;
      if (performance.now() - turn.pressedAt < LONGEST_TURN) await reverseOnServer(kind);
      else say(`The server was slow, so only the first ${kind} was made.`);
    } finally {
      if (reversing === turn) reversing = null;
    }
  })();
  return turn.done;
}

const reversal = (kind, help, ...keys) => ({
  keys,
  help,
  edits: true,
  anywhere: true,
  repeats: true,
  online: () => !snapshots[kind].length,
  run: (event) => reverse(kind, event),
});

export const REVERSALS = {
  undo: reversal("undo", "Undo", "ctrl+z"),
  redo: reversal("redo", "Redo", "ctrl+shift+z", "ctrl+y"),
};
