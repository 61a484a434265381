// Saying that links are right, or that they need a look.

import { define, run } from "./commands.js";
import { connection, load, waitFor } from "./connection.js";
import { focus, selectedRows } from "./focus.js";
import { restate } from "./foresee.js";
import { keyOf } from "./keys.js";
import { gapMeant, step } from "./moving.js";
import { byId, counted, say, setup, tell } from "./page.js";
import { saved, send, sendNow } from "./queue.js";
import { NOT_TEXT, allRows, detailOf, grid, isText, keyOfSeen, rowBeside, seenOf } from "./rows.js";
import { get } from "./server.js";
import { showing, view } from "./switches.js";
import { REVERSALS, keepForUndo } from "./undo.js";
import { shown } from "./window.js";

export const MARKS = ["loose", "partial", "mistranslated"];
const UNASKED_ABOVE = 60; // more than this, and the person is asked whether they really read them

const isOpen = (row) => isText(row) && row.dataset.state !== "accepted";
const isUnread = (row) => isOpen(row) || (isText(row) && ["bulk", "picked"].includes(row.dataset.how));

function acceptRows(rows, how) {
  if (!rows.length) return;
  send({ kind: "accept", seen: rows.map(seenOf), how });
  restate(rows, { state: "accepted", how });
}

function accept(moveOn) {
  const selected = selectedRows();
  acceptRows(selected.filter(isUnread), selected.length > 1 && focus.how === "singly" ? "read" : focus.how);
  if (moveOn) step(1, selected.at(-1));
}

function unaccept() {
  const rows = selectedRows().filter((row) => !isOpen(row));
  if (!rows.length) return say("This link is not accepted.");
  send({ kind: "unaccept", seen: rows.map(seenOf) });
  for (const row of rows)
    restate([row], {
      state: !isText(row) ? "unaligned" : row.dataset.sure ? "proposed" : "pinned",
      how: "",
      doubtful: isText(row) && parseInt(row.dataset.sure) < setup.doubtfulBelow,
    });
}

/** Show a dialog. Resolves with the value of the button that closed it, or "" if it was cancelled. */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    // Not on `close` alone: that comes later, when the next key may already have been pressed.
    dialog.querySelector("form").onsubmit = ({ submitter }) => resolve(submitter?.value ?? "");
    dialog.onclose = () => dialog.open || resolve("");
  });
}

/** While a dialog is open, the server may draw a row anew. */
const rowNow = (seen) => byId(`link-${keyOfSeen(seen)}`);

/** The page's rows that accepting down to this one would change. */
function openAbove(last) {
  const rows = allRows();
  return rows.slice(0, rows.indexOf(last) + 1).filter((row) => isUnread(row) && !("flagged" in row.dataset));
}

/** Whether there are more of them than can be taken for read without asking, or some are folded away. */
function areManyAbove() {
  const isFolded = allRows().indexOf(focus.row) !== [...grid.children].indexOf(focus.row);
  return isFolded || openAbove(focus.row).length > UNASKED_ABOVE;
}

/** Only the server knows how many links are open above the page's first row, so without it those are left alone. */
function acceptHeldAbove() {
  const above = openAbove(focus.row);
  acceptRows(above, "read");
  step(1);
  say(`Accepted ${counted(above.length, "link")} as read. Any further up must wait for the server.`);
}

async function acceptAbove() {
  if (showing.filter) return say("A filter is hiding some of the links above. Show all links first.");
  if (!shown.atStart && connection.obstacle) return acceptHeldAbove();
  const seen = seenOf(focus.row);
  const edit = { kind: "accept_above", seen: [seen], lead: view().lead, revision: shown.revision };
  edit.shown = openAbove(focus.row).filter((row) => row.foreseen).map(seenOf);
  if (!shown.atStart || areManyAbove()) {
    await saved();
    const { links, doubtful } = await waitFor(get(setup.urls.above, { key: keyOfSeen(seen), lead: edit.lead }));
    const doubts = doubtful ? `, ${doubtful.toLocaleString("en")} of them doubtful` : "";
    byId("above-count").textContent = `That is ${counted(links, "link")}${doubts}. They will count as read by you.`;
    if (links > UNASKED_ABOVE && !(await ask(byId("above")))) return;
  }
  const above = openAbove(rowNow(seen));
  send(edit).then(tell);
  keepForUndo(above);
  restate(above, { state: "accepted", how: "read" });
  if (focus.row === rowNow(seen)) step(1);
}

function acceptFold(event) {
  const gap = gapMeant(event, ".gap[data-folded]");
  if (!gap) return;
  const isLone = (row) => row && Object.values(seenOf(row)).some((spans) => spans.length === 0);
  const ends = [gap.previousElementSibling, gap.nextElementSibling].map((row, at) => {
    const further = rowBeside(row, at ? 1 : -1);
    return isLone(further) ? further : row;
  });
  const edit = { kind: "accept_above", seen: ends.map(seenOf), lead: view().lead, how: "bulk" };
  return sendNow({ ...edit, revision: shown.revision }).then(tell);
}

async function acceptSure() {
  await saved();
  await load(byId("outcomes"), setup.urls.sure);
  const answer = ask(byId("sure"));
  byId("sure").querySelector(":checked")?.focus();
  const revision = await answer;
  const confidence = byId("sure").querySelector(":checked")?.value;
  if (revision) tell(await sendNow({ kind: "accept_sure", confidence: Number(confidence), revision: Number(revision) }));
}

function mark(value) {
  const rows = selectedRows().filter(isText);
  if (!rows.length) return say(NOT_TEXT);
  send({ kind: "mark", seen: rows.map(seenOf), mark: value });
  restate(rows, { mark: value });
}

async function flag() {
  const [row, field] = [focus.row, byId("comment")];
  const seen = [seenOf(row)];
  field.value = detailOf(row).comment ?? "";
  byId("unflag").hidden = !("flagged" in row.dataset);
  const answer = await ask(byId("flag"));
  if (!answer) return;
  const [flagged, comment] = answer === "flag" ? [true, field.value.trim()] : [false, ""];
  send({ kind: "flag", seen, flagged, comment });
  const now = rowNow(seen[0]) ?? row;
  detailOf(now).comment = comment;
  restate([now], { flagged });
}

byId("comment")?.addEventListener("keydown", (event) => {
  if (keyOf(event) !== "enter") return;
  event.preventDefault();
  event.target.form.requestSubmit(event.target.form.querySelector(".primary"));
});

define("Accept, remark, undo", {
  accept: { keys: ["a", "enter"], help: "Accept this link and move on", accepts: true, run: () => accept(true) },
  toggle: { edits: true, run: () => run(isOpen(focus.row) ? "accept-here" : "unaccept") },
  "accept-here": { accepts: true, run: () => accept(false) },
  "accept-above": {
    keys: ["shift+a"],
    help: "Accept everything down to here, as read",
    accepts: true,
    online: () => !showing.filter && areManyAbove(),
    run: acceptAbove,
  },
  "accept-sure": {
    keys: ["b"],
    help: "Accept all links over a confidence",
    edits: true,
    anywhere: true,
    online: true,
    offered: setup.proposals,
    run: acceptSure,
  },
  "accept-fold": {
    keys: ["shift+o"],
    help: "Accept a folded stretch as having no counterpart",
    edits: true,
    anywhere: true,
    online: true,
    run: acceptFold,
  },
  unaccept: { keys: ["u"], help: "Take the acceptance back", edits: true, run: unaccept },
  mark: {
    keys: ["q"],
    help: "Mark as loose, partial or mistranslated, in turn",
    edits: true,
    run: () => mark(MARKS[MARKS.indexOf(focus.row.dataset.mark) + 1] ?? ""),
  },
  ...Object.fromEntries(
    MARKS.map((name) => [`mark-${name}`, { edits: true, run: () => mark(focus.row.dataset.mark === name ? "" : name) }]),
  ),
  flag: { keys: ["f"], help: "Flag, with a comment", edits: true, types: true, run: flag },
  ...REVERSALS,
});
