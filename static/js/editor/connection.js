// Whether the server is there, and waiting for it in sight of the person: a wait ends with the answer, or for good.

import { isFinal } from "./outbox.js";
import { announce, say, unsay } from "./saying.js";
import { Refusal, request, setReachable } from "./server.js";

const [UNNOTICED, SILENT_FOR] = [400, 5000];
const WAITING = "Waiting for the server… Press Esc to stop.";
export const STILL_WAITING = "Still waiting for the server. Press Esc to stop.";
export const SILENCE = new Refusal(0, "The server is not answering.");

/** `obstacle` is the Refusal that keeps changes from being saved. */
export const connection = { obstacle: null };

/** An alignment that may not be changed any more can still be read. */
export const isAway = () => Boolean(connection.obstacle) && connection.obstacle.status !== 403;

/** What to tell someone who asks for what cannot be done without the server. */
export function mustWait({ status, message } = connection.obstacle) {
  if (isFinal({ status })) return new Refusal(status, message);
  return new Refusal(status, `That must wait until ${status === 401 ? "you have signed in" : "the server is back"}.`);
}

export function setObstacle(refusal) {
  connection.obstacle = refusal;
  setReachable(refusal?.status !== 0);
  document.body.toggleAttribute("data-away", isAway());
  if (isAway()) endWaits(mustWait());
  announce("saving");
}

/** A server that hangs refuses nothing, so a request that is long unanswered counts as an obstacle while it lasts. */
export function watched(answer) {
  const timer = setTimeout(() => connection.obstacle || setObstacle(SILENCE), SILENT_FOR);
  return answer.finally(() => clearTimeout(timer));
}

const waits = new Set();
let [noticed, noticeTimer] = [false, null];

export const isWaiting = () => waits.size > 0;
export const isWaitingLong = () => noticed;

function endWaits(refusal) {
  for (const reject of waits) reject(refusal);
}

function notice() {
  noticed = true;
  say(WAITING, { lasting: true });
}

/** For whatever a person has asked for. It rejects if the server is found to be away, or if they press Esc. */
export async function waitFor(promise) {
  let stop;
  const stopped = new Promise((_, reject) => (stop = reject));
  if (isAway()) stop(mustWait());
  if (!waits.size) noticeTimer = setTimeout(notice, UNNOTICED);
  waits.add(stop);
  document.body.toggleAttribute("data-waiting", true);
  try {
    return await Promise.race([stopped, promise]);
  } catch (error) {
    throw error.status === 0 ? mustWait(error) : error;
  } finally {
    waits.delete(stop);
    if (!waits.size) {
      clearTimeout(noticeTimer);
      noticed = false;
      unsay(WAITING);
      document.body.toggleAttribute("data-waiting", false);
    }
  }
}

/** Fill an element with a part of a page. */
export async function load(element, url) {
  element.innerHTML = await waitFor(request(url, { read: "text" }));
  htmx.process(element);
}

/** Refusals are for the person; any other error is a fault. */
export const complain = (error) => (error instanceof Refusal ? say(error.message) : reportError(error));

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !noticed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    endWaits(new Refusal(499, "Stopped waiting."));
  },
  true,
);

// What htmx asks for, such as a preview or more of the history, is waited for in the same way.
document.addEventListener("htmx:beforeRequest", (event) => {
  const { xhr } = event.detail;
  if (isAway()) {
    event.preventDefault();
    return complain(mustWait());
  }
  waitFor(new Promise((resolve) => xhr.addEventListener("loadend", resolve))).catch((refusal) => {
    xhr.abort();
    complain(refusal);
  });
});

document.addEventListener("htmx:sendError", (event) => {
  event.preventDefault();
  complain(mustWait(SILENCE));
}, true);
