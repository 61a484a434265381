// This layer's changes go to the server in order, and the rows are then brought up to date.

import { connection, mustWait, setObstacle, waitFor, watched } from "./connection.js";
import { deliver, forget, keep, nameOf, waitingOf } from "./outbox.js";
import { announce, notify, setup } from "./page.js";
import { Refusal, asUser, post, randomId } from "./server.js";
import { isOn } from "./switches.js";
import { catchUp, describePage, fill, isMidEdit, shown } from "./window.js";

const [RETRY, PULSE] = [1500, 2000];
const [SAVE_PATIENCE, PULSE_PATIENCE] = [30_000, 10_000];
const client = randomId();

export const link = { revision: setup.layer.revision, bookmark: undefined };

const leftByOthers = () =>
  waitingOf(setup.user).filter(({ layer, change }) => layer === setup.id && change.client !== client);

// This tab's changes are kept in memory too, so that it hears of each even if another tab has sent it.
let [own, others] = [[], leftByOthers()];
let [sending, refreshing, clock] = [false, false, 0];
let whenSaved = [];

export const waitingChanges = () => [...others, ...own].sort((one, other) => (one.name < other.name ? -1 : 1));
export const unsaved = () => own.length + others.length;

/** Where the waiting changes that the rows do not show were made: "elsewhere", "here", or "" if there are none. */
export const unshown = () => (others.length ? "elsewhere" : own.some((entry) => !entry.shown) ? "here" : "");

/** Resolves once nothing is waiting, however long that takes. For what the page does by itself. */
export const drained = () => (unsaved() ? new Promise((resolve) => whenSaved.push(resolve)) : Promise.resolve());

/** The same for what a person has asked for: it rejects if they would have to wait for the server to come back. */
export async function saved() {
  if (!unsaved()) return;
  if (connection.obstacle) throw mustWait();
  await waitFor(drained());
}

/** Queue a change that the caller is about to show. Resolves with the server's word on it, once the rows show that. */
export function send(edit, { shown = true } = {}) {
  clock = Math.max(clock + 1, Date.now());
  const sender = { id: `${clock}-${randomId()}`, client, since: link.revision, realign: isOn("realign") };
  const change = { ...edit, ...sender, title: setup.title };
  const entry = { name: nameOf(setup.user, setup.id, clock, change.id), change, shown };
  if (!keep(entry))
    notify("storage", "warning", "This browser cannot keep changes. Leave the page open until it says Saved.");
  return new Promise((settle) => {
    own.push({ ...entry, settle });
    announce("queued", entry);
    announce("saving");
    queueMicrotask(flush); // after the caller has shown the change
  });
}

/** Resolves if all is saved and the server answers at this moment. */
export async function confirmServer() {
  await saved();
  await waitFor(post(setup.urls.pulse, {}));
}

/** A change whose outcome only the server knows. It is made only if the server is there now, or else never. */
export async function sendNow(edit) {
  await confirmServer();
  return send(edit, { shown: false });
}

async function flush() {
  if (sending || !unsaved()) return;
  sending = true;
  const described = describePage();
  let answer;
  try {
    const options = { page: described.body, patience: SAVE_PATIENCE };
    answer = await watched(deliver(setup.urls.changes, setup.user, waitingChanges(), options));
  } catch (refusal) {
    setTimeout(() => {
      sending = false;
      flush();
    }, RETRY);
    return setObstacle(refusal);
  }
  sending = false;
  const sent = new Set(answer.sent.map(({ name }) => name));
  [own, others] = [own, others].map((entries) => entries.filter(({ name }) => !sent.has(name)));
  setObstacle(null);
  heard(answer.layer);
  if (unsaved() || !catchUp(described, answer)) shown.behind = true;
  for (const { name, change, result, settle } of answer.sent) {
    if (!result.ok) announce("refused", { name, change, ...result });
    settle?.(result);
  }
  goOn();
}

function goOn() {
  if (unsaved()) return flush();
  for (const resolve of whenSaved.splice(0)) resolve();
  refresh();
}

export function discard() {
  forget(waitingChanges());
  [own, others] = [[], []];
  location.reload();
}

function heard(layer) {
  link.revision = layer.revision;
  announce("standing", layer);
}

/** Bring the rows up to date, unless the person's own changes or a half-made one are in the way. */
export async function refresh() {
  const behind = shown.behind || shown.revision < link.revision;
  if (refreshing || unsaved() || isMidEdit() || !behind) return;
  refreshing = true;
  const described = describePage();
  const answer = await post(setup.urls.refresh, described.body).catch(() => null);
  refreshing = false;
  if (!answer) return;
  heard(answer.layer);
  if (unsaved() || !catchUp(described, answer)) refresh();
}

function lostRight({ can_edit: canEdit, closed }) {
  if (canEdit || !setup.canEdit) return null;
  return new Refusal(403, closed ? "This alignment was handed in." : "You may no longer change this alignment.");
}

export async function pulse(options) {
  const at = link.bookmark;
  link.bookmark = undefined;
  try {
    const answer = await watched(post(setup.urls.pulse, { at }, { ...asUser(setup.user, PULSE_PATIENCE), ...options }));
    if (unsaved()) return;
    setObstacle(lostRight(answer));
    if (answer.layer.revision > link.revision) heard(answer.layer);
    refresh();
    fill();
  } catch (refusal) {
    link.bookmark ??= at;
    if (!unsaved()) setObstacle(refusal);
  }
}

/** Another tab has queued a change or saved one. It sends its own, unless they are still there at the next beat. */
function followOtherTabs() {
  const had = others.length;
  others = leftByOthers();
  announce("saving");
  if (!had || unsaved()) return;
  shown.behind = true;
  goOn();
}

export function start() {
  flush();
  const beat = async () => {
    if (!document.hidden) await Promise.all([pulse(), flush()]);
    setTimeout(beat, PULSE);
  };
  setTimeout(beat, PULSE);
  addEventListener("storage", followOtherTabs);
  document.addEventListener("visibilitychange", () => pulse({ keepalive: true }));
  addEventListener("beforeunload", (event) => {
    // Changes that cannot be saved any more are shown on whatever page comes next.
    const inDanger = own.length > 0 && connection.obstacle?.status !== 404;
    if (inDanger || document.body.dataset.mode === "write") event.preventDefault();
  });
}
