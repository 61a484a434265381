// Changes wait here, in order and in the browser's storage, until the server has said that it has them.

import { announce, dismiss, make, notify, setup } from "./page.js";
import { post, randomId } from "./server.js";
import { isOn } from "./switches.js";
import { catchUp, describePage, fill, isMidEdit, shown } from "./window.js";

const PREFIX = `alignui-change:${setup.user}:${setup.id}:`;
const [BATCH, RETRY, PULSE] = [50, 1500, 2000];
const client = randomId();

// What an earlier visit left unsent comes first. If another tab is sending it too, its id makes that harmless.
const waiting = Object.keys(localStorage)
  .filter((name) => name.startsWith(PREFIX))
  .sort()
  .map((name) => ({ name, change: JSON.parse(localStorage[name]), settle() {} }));

/** `obstacle` is the Refusal that keeps changes from being saved. */
export const link = { obstacle: null, revision: setup.layer.revision, bookmark: undefined };
export const unsaved = () => waiting.length;

let [sending, refreshing, clock] = [false, false, 0];
let whenSaved = [];

export const saved = () => (waiting.length ? new Promise((resolve) => whenSaved.push(resolve)) : Promise.resolve());

/** Queue a change. Resolves with the server's word on it, once the rows show it. */
export function send(edit) {
  const change = { ...edit, id: randomId(), client, realign: isOn("realign") };
  clock = Math.max(clock + 1, Date.now());
  const name = `${PREFIX}${clock}:${change.id}`;
  try {
    localStorage[name] = JSON.stringify(change);
  } catch {
    notify("storage", "warning", "This browser cannot keep changes. Leave the page open until it says Saved.");
  }
  return new Promise((settle) => {
    waiting.push({ name, change, settle });
    announce("saving");
    queueMicrotask(flush); // after the caller has shown the change
  });
}

async function flush() {
  if (sending || !waiting.length) return;
  sending = true;
  const batch = waiting.slice(0, BATCH);
  const described = describePage();
  let answer;
  try {
    const body = { user: setup.user, changes: batch.map(({ change }) => change), page: described.body };
    answer = await post(setup.urls.changes, body);
  } catch (refusal) {
    setTimeout(() => {
      sending = false;
      flush();
    }, RETRY);
    return obstructed(refusal);
  }
  sending = false;
  waiting.splice(0, batch.length);
  for (const { name } of batch) localStorage.removeItem(name);
  const refused = batch.filter((_, at) => !answer.results[at].ok);
  const cancelled = answer.results.filter(({ cancels }) => cancels);
  cancelUndos(refused.filter(({ change }) => change.kind !== "undo").length - cancelled.length);
  obstructed(null);
  heard(answer.layer);
  if (waiting.length || !catchUp(described, answer)) shown.behind = true;
  batch.forEach(({ change, settle }, at) => {
    if (!answer.results[at].ok) announce("refused", { change, ...answer.results[at] });
    settle(answer.results[at]);
  });
  if (waiting.length) return flush();
  for (const resolve of whenSaved.splice(0)) resolve();
  refresh();
}

/** An undo typed after a change that was then refused would take back the change before that. */
function cancelUndos(count) {
  for (; count > 0; count--) {
    const at = waiting.findIndex(({ change }) => change.kind === "undo");
    if (at < 0) return;
    const [{ name, settle }] = waiting.splice(at, 1);
    localStorage.removeItem(name);
    settle({ ok: true });
  }
}

function obstructed(refusal) {
  const same = link.obstacle?.message === refusal?.message;
  link.obstacle = refusal;
  announce("saving");
  if (same) return;
  if (!refusal?.status) return dismiss("obstacle");
  const kept = setup.canEdit && " Your changes are kept in this browser until they can be saved.";
  const signIn = make("a", { href: setup.urls.signIn, target: "_blank", class: "button small push" }, "Sign in");
  const giveUp = waiting.length > 0 && make("button", { class: "button small push", onclick: discard }, "Discard them");
  notify("obstacle", "error", make("span", {}, refusal.message, kept), refusal.status === 401 ? signIn : giveUp);
}

/** The way out when changes can never be saved, as when the document was deleted. */
function discard() {
  if (!confirm("Discard the changes that have not been saved? They cannot be brought back.")) return;
  for (const { name } of waiting.splice(0)) localStorage.removeItem(name);
  location.reload();
}

function heard(layer) {
  link.revision = layer.revision;
  announce("standing", layer);
}

/** Bring the rows up to date, unless the person's own changes or a half-made one are in the way. */
export async function refresh() {
  const behind = shown.behind || shown.revision < link.revision;
  if (refreshing || waiting.length || isMidEdit() || !behind) return;
  refreshing = true;
  const described = describePage();
  const answer = await post(setup.urls.refresh, described.body).catch(() => null);
  refreshing = false;
  if (!answer) return;
  heard(answer.layer);
  if (waiting.length || !catchUp(described, answer)) refresh();
}

export async function pulse(options) {
  const at = link.bookmark;
  link.bookmark = undefined;
  try {
    const { layer } = await post(setup.urls.pulse, { at }, options);
    if (waiting.length) return;
    obstructed(null);
    if (layer.revision > link.revision) heard(layer);
    refresh();
    fill();
  } catch (refusal) {
    link.bookmark ??= at;
    if (!waiting.length) obstructed(refusal);
  }
}

export function start() {
  flush();
  const beat = async () => {
    if (!document.hidden) await pulse();
    setTimeout(beat, PULSE);
  };
  setTimeout(beat, PULSE);
  document.addEventListener("visibilitychange", () => pulse({ keepalive: true }));
  addEventListener("beforeunload", (event) => {
    if (waiting.length || document.body.dataset.mode === "write") event.preventDefault();
  });
}
