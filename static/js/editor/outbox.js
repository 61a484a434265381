// Changes wait in the browser's storage until the server has answered for them. Any tab and any page may send them:
// a change's id makes it harmless to send it twice.

import { make } from "./elements.js";
import { asUser, post } from "./server.js";

const [WAITING, REFUSED] = ["alignui-change", "alignui-refused"];
const BATCH = 50;

/** Names sort in the order in which the changes were made. Earlier releases wrote the same. */
export const nameOf = (user, layer, clock, id) => `${WAITING}:${user}:${layer}:${clock}:${id}`;

function stored(kind, user) {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(`${kind}:${user}:`));
  return names
    .sort()
    .map((name) => ({ name, layer: Number(name.split(":")[2]), change: JSON.parse(localStorage.getItem(name)) }))
    .filter(({ change }) => change); // another tab may have sent it just now
}

export const waitingOf = (user) => stored(WAITING, user);

/** Refused changes that hold typed text, each with its `refusal`. They are kept until the person dismisses them. */
export const refusedOf = (user) => stored(REFUSED, user);

/** False if the storage is full. */
export function keep({ name, change }) {
  try {
    localStorage[name] = JSON.stringify(change);
    return true;
  } catch {
    return false;
  }
}

export const forget = (entries) => entries.forEach(({ name }) => localStorage.removeItem(name));

export const typedIn = (change) => change.text || change.comment;

/** Send the first of one layer's changes. Gives the answer, with `sent`: their entries, each with its `result`. */
export async function deliver(url, user, entries, { page, patience }) {
  const batch = entries.slice(0, BATCH);
  // The changes of the next batch were made on the rows as they were shown, which must then stay as they are.
  const changes = batch.map(({ change }) => (entries.length > BATCH ? { ...change, realign: false } : change));
  const answer = await post(url, { user, changes, page }, asUser(user, patience));
  forget(batch);
  const sent = batch.map((entry, at) => ({ ...entry, result: answer.results[at] }));
  for (const { name, change, result } of sent) {
    if (!result.ok && typedIn(change))
      keep({ name: name.replace(WAITING, REFUSED), change: { ...change, refusal: result.message } });
  }
  return { ...answer, sent };
}

/** Whether trying again is of no use until somebody restores the document, hands it back or the like. */
export const isFinal = (refusal) => [403, 404].includes(refusal?.status);

/** What was typed in changes that were not saved, so that it need not be typed again. */
export function typedTexts(entries) {
  const texts = entries.map(({ change }) => typedIn(change)).filter(Boolean);
  return texts.map((text) => make("div", {}, "You typed: ", make("span", { class: "reading", dir: "auto" }, text)));
}

export const successorLink = ({ successor }) =>
  successor && make("a", { href: successor, class: "button small" }, "Open it as it is now");

/** The way out when changes can never be saved. */
export function discardButton(discard) {
  const question = "Discard the changes that have not been saved? They cannot be brought back.";
  return make("button", { class: "button small", onclick: () => confirm(question) && discard() }, "Discard them");
}
