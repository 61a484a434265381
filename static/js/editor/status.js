// The header's figures, the saved mark, and word of changes that were refused.

import { complain, connection, isAway, mustWait, SILENCE } from "./connection.js";
import { focus } from "./focus.js";
import { discardButton, forget, isFinal, refusedOf, successorLink, typedIn, typedTexts } from "./outbox.js";
import { byId, counted, dismiss, make, notify, on, say, setup } from "./page.js";
import { discard, saved, unsaved, unshown, waitingChanges } from "./queue.js";
import { allRows } from "./rows.js";
import { showing } from "./switches.js";
import { shown } from "./window.js";

const figure = (count) => count.toLocaleString("en");
let standing = setup.layer;

/** The server's counts do not hold the changes that it has yet to get. */
const countsAreOld = () => Boolean(connection.obstacle) && unsaved() > 0;

function drawEnding() {
  byId("ending").hidden = !shown.atEnd && !isAway();
  if (!shown.atEnd) return byId("ending").replaceChildren("The next rows cannot be fetched just now.");
  if (countsAreOld()) return byId("ending").replaceChildren("The end.");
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
on("focus", () => {
  if (isAway() && !shown.atStart && focus.row === allRows()[0]) say("The rows above cannot be fetched just now.");
});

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
  Object.assign(byId("changes"), {
    hidden: !layer.changed_count,
    textContent: `${figure(layer.changed_count)} to accept`,
  });
  drawEnding();
});

function troubleOf(obstacle, count) {
  const absence = obstacle === SILENCE ? "No answer" : { 0: "Offline", 401: "Signed out" }[obstacle.status];
  if (count) return `${absence ?? "Cannot save"}: ${counted(count, "change")} waiting`;
  return absence ? `${absence}: all saved` : "Read only";
}

export function drawSaving() {
  const [mark, count, { obstacle }] = [byId("saving"), unsaved(), connection];
  if (!mark) return;
  mark.dataset.state = obstacle === SILENCE ? "silent" : obstacle ? "waiting" : count ? "saving" : "saved";
  mark.textContent = obstacle
    ? troubleOf(obstacle, count)
    : count
      ? "Saving…"
      : "Saved";
}

const UNSHOWN = {
  here: "These rows do not show your last change yet. You can go on once it is saved.",
  elsewhere: "These rows do not show changes made in another tab, or earlier. You can go on here once they are saved.",
};

function whatOfTheChanges(obstacle) {
  if (isFinal(obstacle))
    return unsaved() > 0 && `${counted(unsaved(), "change")} made here could not be saved, and will wait in this browser.`;
  const kept = obstacle.status && setup.canEdit && "Your changes are kept in this browser until they can be saved.";
  return UNSHOWN[unshown()] ?? kept;
}

let drawnFor = "";

function drawObstacle() {
  const { obstacle } = connection;
  const text = obstacle && [obstacle.status && obstacle.message, whatOfTheChanges(obstacle)].filter(Boolean).join(" ");
  const state = JSON.stringify([text, unsaved() > 0, countsAreOld(), isAway()]);
  if (state === drawnFor) return; // or each new try would take away the text that is being copied
  drawnFor = state;
  document.querySelector(".tally").classList.toggle("old", countsAreOld());
  drawEnding();
  if (!text) return dismiss("obstacle");
  const signIn = make("a", { href: setup.urls.signIn, target: "_blank", class: "button small" }, "Sign in");
  const mayNeverSave = unsaved() > 0 && obstacle.status > 0;
  notify(
    "obstacle",
    obstacle.status ? "error" : "warning",
    make("div", { class: "cause" }, text, isFinal(obstacle) && typedTexts(waitingChanges())),
    successorLink(obstacle),
    obstacle.status === 401 ? signIn : mayNeverSave && discardButton(discard),
  );
}

on("saving", drawSaving);
on("saving", drawObstacle);

function warn(name, content, dismissed) {
  const onclick = () => {
    dismiss(name);
    dismissed();
  };
  const button = make("button", { class: "button small", onclick }, "Dismiss");
  notify(name, "warning", make("div", { class: "cause" }, content), button);
}

/** What was typed stays on the page until it is dismissed, also after a reload. */
function drawRefusedTexts() {
  for (const entry of refusedOf(setup.user).filter(({ layer }) => layer === setup.id))
    warn(entry.change.id, [`${entry.change.refusal} Your change was not made.`, typedTexts([entry])], () => forget([entry]));
}

let refusals = 0;

on("refused", ({ change, message, conflict }) => {
  if (typedIn(change)) return drawRefusedTexts();
  if (!conflict && ["undo", "redo"].includes(change.kind)) return say(message);
  refusals = byId("notice-refused") ? refusals + 1 : 1;
  const which = refusals > 1 ? `${refusals} of your changes were` : "Your change was";
  warn("refused", `${message} ${which} not made, and the rows now show how things stand.`, () => {});
});

drawRefusedTexts();
document.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss("refused"));

/** Hand in, Mark done and the links to other pages wait for this layer's changes, and need a server to go to. */
function leaveOnceSaved(event, leave) {
  const isCutOff = connection.obstacle?.status === 0;
  if (!isCutOff && !unsaved()) return;
  event.preventDefault();
  if (isCutOff) complain(mustWait());
  else saved().then(leave, complain);
}

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  leaveOnceSaved(event, () => event.target.requestSubmit(event.submitter));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target])");
  const staysHere = event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey;
  // A server that refuses the changes can still show other pages, and they say what is waiting.
  if (link && !staysHere && !connection.obstacle?.status) leaveOnceSaved(event, () => location.assign(link.href));
});
