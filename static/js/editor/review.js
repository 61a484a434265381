// The review queue: accept a link where it stands, or open it in the editor.

import {
  STILL_WAITING,
  complain,
  connection,
  isAway,
  isWaitingLong,
  mustWait,
  setObstacle,
  waitFor,
  watched,
} from "./connection.js";
import { isTyping, keyOf } from "./keys.js";
import { allCards, cardOf, queue, refresh, tell } from "./review-cards.js";
import { on, say, unsay } from "./saying.js";
import { asUser, post, randomId } from "./server.js";

const [TIME_TO_SEE, PULSE, UNDOS_KEPT] = [700, 2000, 100];
const [SAVE_PATIENCE, PULSE_PATIENCE] = [30_000, 10_000];
const user = Number(queue.dataset.user);
const EDITS = { a: { kind: "accept", how: "picked" }, f: { kind: "flag", flagged: false } };
const STORE = `alignui-review:${user}:${location.pathname}:${queue.dataset.show}`;

// What was done from this queue in this tab, oldest first. It outlives a reload and a turn of the page.
let done = JSON.parse(sessionStorage[STORE] ?? "[]");
let work = Promise.resolve();

const current = () => document.activeElement.closest(".case");
const said = document.getElementById("said");
const warn = (text) => say(text, { lasting: true });
const isSaving = () => allCards().some((card) => card.saving);
const lastDoneTo = (card) => done.findLast(({ entry }) => entry === card.dataset.entry);

function remember(changes) {
  done = changes.slice(-UNDOS_KEPT);
  sessionStorage[STORE] = JSON.stringify(done);
}

let trouble = "";

on("saving", () => {
  const now = isAway() ? `${connection.obstacle.message} These cards may be out of date.` : "";
  if (now === trouble) return;
  unsay(trouble);
  trouble = now;
  if (trouble) warn(trouble);
});

async function update() {
  setObstacle(await watched(refresh(asUser(user, PULSE_PATIENCE))).then(() => null, (refusal) => refusal));
  document.getElementById("undo")?.toggleAttribute("disabled", !done.length);
  for (const card of allCards()) {
    const change = lastDoneTo(card);
    card.querySelector("[data-key=u]")?.toggleAttribute("hidden", !change || change.seen === card.dataset.seen);
  }
}

/** One thing at a time, so that an undo never overtakes its change, nor an old drawing a newer one. */
const inTurn = (action) => (work = work.then(action).catch(reportError));

async function send(url, change) {
  if (isAway()) throw mustWait();
  const answer = await watched(post(url, { user, changes: [change] }, { ...asUser(user, SAVE_PATIENCE), keepalive: true }));
  setObstacle(null);
  return answer.results[0];
}

function show(card) {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "center" });
}

function move(by, from = current()) {
  const cards = allCards();
  show(from ? cards[cards.indexOf(from) + by] : cards[0]);
}

function edit(card, key) {
  if (card.saving) return;
  if (isAway()) return complain(mustWait());
  if (performance.now() - card.changedAt < TIME_TO_SEE) return tell(card, "It has just changed. Have a look first.");
  const { entry, address, url, seen } = card.dataset;
  // Tried again after its answer was lost, it is the same change.
  const id = ((card.ids ??= {})[key + seen] ??= randomId());
  card.saving = true;
  tell(card, "Saving…");
  if (key === "a" || card.matches(".settled")) move(1, card);
  inTurn(async () => {
    remember([...done.filter((change) => change.id !== id), { id, entry, address, url, seen }]);
    let problem = "";
    try {
      const result = await send(url, { ...EDITS[key], id, seen: [JSON.parse(seen)] });
      delete card.ids[key + seen];
      if (!result.ok) problem = `${result.message} Yours was not made.`;
      if (!result.ok || !result.message) remember(done.filter((change) => change.id !== id));
    } catch (refusal) {
      problem = `Not saved. ${refusal.message}`;
    }
    card.saving = false;
    tell(card, problem || "Saved", Boolean(problem));
    if (!isSaving()) await update(); // once, after a quick run of keys
    if (!problem) return;
    tell(card, problem, true); // again, if the card was drawn anew
    // The focus stays where it is: the next key, already on its way, is meant for the link that has it.
    warn(`A link was not ${key === "a" ? "accepted" : "cleared of its flag"}. ${problem}`);
  });
}

async function undo(change = done.at(-1)) {
  if (!change) return say("You have done nothing here that could be undone.");
  let result;
  try {
    result = await send(change.url, { kind: "undo", id: (change.undoId ??= randomId()), of: change.id });
  } catch (refusal) {
    if (refusal.status === 404) remember(done.filter((each) => each !== change));
    return warn(`Not undone. ${refusal.message}`);
  }
  remember(done.filter((each) => each !== change));
  const card = cardOf(change.entry);
  if (!card && result.ok && result.message) return location.assign(change.address);
  await update();
  say(result.message ?? "That change was never saved, or is undone already.");
  if (!card) return;
  card.changedAt = undefined;
  show(card);
}

/** An undo is made only if the server answers while the person waits for it, or else never. */
async function undoNow(action = undo) {
  if (isAway()) return complain(mustWait());
  if (isWaitingLong()) return say(STILL_WAITING);
  let isWanted = true;
  const turn = inTurn(async () => {
    if (isWanted) await update();
    if (isWanted && !isAway()) await action();
  });
  await waitFor(turn).catch(complain);
  isWanted = false;
}

queue.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  // The second click of a double click would land on whatever has taken the button's place.
  if (!button || detail > 1) return;
  const card = button.closest(".case");
  if (!isWaitingLong()) say("");
  if (button.id === "undo") undoNow();
  else if (button.dataset.key === "u") undoNow(() => lastDoneTo(card) && undo(lastDoneTo(card)));
  else edit(card, button.dataset.key);
});

// Leaving needs a server to go to. It waits for the changes that are on their way, and is called off if one fails.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (event.target === said) say("");
  const [saving, isCutOff] = [allCards().filter((card) => card.saving), connection.obstacle?.status === 0];
  if (!link || !(saving.length || isCutOff) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const leave = () => saving.some((card) => card.querySelector(".outcome.problem")) || location.assign(link.href);
  waitFor(work).then(leave, complain);
});
said.addEventListener("mousedown", (event) => event.preventDefault()); // the card keeps the focus
addEventListener("beforeunload", (event) => isSaving() && event.preventDefault());

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  if (isTyping(event.target)) return;
  const by = { down: 1, j: 1, up: -1, k: -1 }[key];
  const within = key === "n" ? queue : current();
  const control = /^[a-z]$/.test(key) && within?.querySelector(`[data-key="${key}"]:not([hidden])`);
  if (!(by && allCards().length) && !control && key !== "ctrl+z") return;
  event.preventDefault();
  if (by) move(by);
  else if (event.repeat) return;
  else if (control) control.click();
  else undoNow();
});

// Back from the editor leads to the same card or, if that has left the queue, to the next that has not.
queue.addEventListener("focusin", () => {
  const cards = allCards();
  if (current()) history.replaceState({ onwards: cards.slice(cards.indexOf(current())).map(({ id }) => id) }, "");
});

const resumed = history.state?.onwards?.map((id) => document.getElementById(id)).find(Boolean);
if (resumed && resumed !== allCards()[0]) {
  history.scrollRestoration = "manual";
  show(resumed);
} else allCards()[0]?.focus({ preventScroll: true });

async function beat() {
  if (!document.hidden) await inTurn(update);
  setTimeout(beat, PULSE);
}

beat();
document.addEventListener("visibilitychange", () => document.hidden || inTurn(update));
