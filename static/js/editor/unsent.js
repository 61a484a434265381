// On every page: send the changes that an editor left waiting, and hold any form, such as Hand in or Export, until then.

import { counted, make } from "./elements.js";
import { deliver, discardButton, forget, isFinal, refusedOf, successorLink, typedTexts, waitingOf } from "./outbox.js";

const [PATIENCE, RETRY] = [10_000, 5000];
const { user, changesUrl } = document.getElementById("unsent-setup").dataset;
const openHere = Number(document.getElementById("rows")?.dataset.layer); // the editor sees to its own
const box = make("div", { id: "unsent", role: "alert" });

const elsewhere = (entries) => entries.filter(({ layer }) => layer !== openHere);
const obstacles = new Map(); // by layer
const holding = () => elsewhere(waitingOf(user)).filter(({ layer }) => !isFinal(obstacles.get(layer)));
const totals = { saved: 0, refused: 0 };
let [sending, retry, heldForm] = [null, null, null];

async function sendLayer(layer) {
  const url = changesUrl.replace("/0/", `/${layer}/`);
  const entries = () => waitingOf(user).filter((entry) => entry.layer === layer);
  try {
    while (entries().length) {
      const { sent } = await deliver(url, Number(user), entries(), { patience: PATIENCE });
      for (const { result } of sent) totals[result.ok ? "saved" : "refused"]++;
    }
    obstacles.delete(layer);
  } catch (refusal) {
    obstacles.set(layer, refusal);
  }
}

function sendAll() {
  const layers = new Set(elsewhere(waitingOf(user)).map(({ layer }) => layer));
  clearTimeout(retry);
  return (sending ??= Promise.all([...layers].map(sendLayer)).then(() => {
    sending = null;
    if (holding().length) retry = setTimeout(sendAll, RETRY);
    draw();
  }));
}

const titleOf = ([{ change }]) => (change.title ? `“${change.title}”` : "a document");

function notice(kind, text, entries = [], ...controls) {
  const words = make("div", { class: "cause" }, text, typedTexts(entries));
  return make("div", { class: `notice row ${kind}` }, words, controls);
}

function stuckNotice([layer, refusal]) {
  const entries = waitingOf(user).filter((entry) => entry.layer === layer);
  if (!entries.length) return null;
  const text = `Not saved: ${counted(entries.length, "change")} to ${titleOf(entries)}. ${refusal.message}`;
  if (!isFinal(refusal) && refusal.status < 500)
    return notice("error", `${text} Until they are saved, nothing else on this page can be sent.`);
  const leadsOn = refusal.successor && !document.getElementById("rows") && successorLink(refusal);
  return notice("error", text, entries, leadsOn, discardButton(redrawing(() => forget(entries))));
}

const redrawing = (action) => () => {
  action();
  draw();
};
const dismissButton = (action) => make("button", { class: "button small", onclick: redrawing(action) }, "Dismiss");

function refusedNotice(entry) {
  const text = `A change to ${titleOf([entry])} was not made. ${entry.change.refusal}`;
  return notice("warning", text, [entry], dismissButton(() => forget([entry])));
}

function totalsNotice() {
  const { saved, refused } = totals;
  const text = [
    saved && `Saved just now: ${counted(saved, "change")} that had been waiting in this browser.`,
    saved && !openHere && "Reload the page for figures that count them.",
    refused && `Not made, because the links had changed meanwhile: ${counted(refused, "change")}.`,
  ];
  const dismiss = dismissButton(() => Object.assign(totals, { saved: 0, refused: 0 }));
  return saved + refused > 0 && notice(refused ? "warning" : "success", text.filter(Boolean).join(" "), [], dismiss);
}

function draw() {
  const notices = [
    heldForm && notice("", "Saving your waiting changes first…"),
    totalsNotice(),
    ...[...obstacles].map(stuckNotice),
    ...elsewhere(refusedOf(user)).map(refusedNotice),
  ].filter(Boolean);
  box.replaceChildren(...notices);
  if (!notices.length) box.remove();
  else if (!box.isConnected) (document.getElementById("notices") ?? document.querySelector("main")).prepend(box);
}

async function holdForm(event) {
  const { target: form, submitter } = event;
  if (form.getAttribute("method") === "dialog" || !holding().length) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (heldForm) return;
  heldForm = form;
  form.closest("dialog")?.close();
  draw();
  box.scrollIntoView({ block: "nearest" });
  const troubles = () => totals.refused + obstacles.size;
  const [refusedBefore, stuckBefore] = [totals.refused, [...obstacles.values()].filter(isFinal).length];
  await sendAll();
  heldForm = null;
  draw();
  // Whatever went wrong just now, the person must read before going on.
  if (troubles() <= refusedBefore + stuckBefore) form.requestSubmit(submitter);
}

document.addEventListener("submit", holdForm, true);
sendAll();
