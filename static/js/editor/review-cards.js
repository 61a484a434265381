// Keep the review queue's cards and counts as the server has them. A card stays in its place when it leaves the queue.

import { get } from "./server.js";

export const queue = document.getElementById("queue");
export const allCards = () => [...queue.querySelectorAll(".case")];
export const cardOf = (entry) => document.getElementById(`case-${entry}`);

const partsOf = (root) => [...root.querySelectorAll("[data-part]")];
const drawn = new WeakMap(); // each part's HTML as it came
const noteDrawn = () => partsOf(queue).forEach((part) => drawn.set(part, part.outerHTML));
const linkIn = (card) => card.querySelector(".passage:not(.context)").textContent;

export function tell(card, text, isProblem = false) {
  const outcome = card.querySelector(".outcome");
  outcome.textContent = text;
  outcome.classList.toggle("problem", isProblem);
}

/** The element itself stays, and with it the focus. */
function redraw(part, fresh) {
  const hadFocus = part.contains(document.activeElement);
  const isCard = part.matches(".case");
  if (isCard && linkIn(part) !== linkIn(fresh)) part.changedAt = performance.now();
  // What was said of a card holds until its own link changes.
  if (isCard && part.dataset.seen === fresh.dataset.seen)
    fresh.querySelector(".outcome").replaceWith(part.querySelector(".outcome"));
  for (const { name, value } of fresh.attributes) part.setAttribute(name, value);
  part.replaceChildren(...fresh.childNodes);
  if (hadFocus) part.focus({ preventScroll: true });
}

function markGone(card) {
  drawn.delete(card);
  card.classList.add("gone");
  for (const control of card.querySelectorAll("[data-key]")) control.remove();
  tell(card, "This document is no longer here.");
}

export async function refresh(options) {
  const held = allCards().map((card) => card.dataset.entry);
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  const { stamp, html } = await get(queue.dataset.url, { ...asked, held, stamp: queue.dataset.stamp }, options);
  queue.dataset.stamp = stamp;
  if (!html) return;
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  if (!held.length) {
    queue.replaceChildren(fresh);
    return noteDrawn();
  }
  for (const part of partsOf(queue)) {
    const now = fresh.getElementById(part.id);
    if (!now) markGone(part);
    else if (now.outerHTML !== drawn.get(part)) {
      drawn.set(part, now.outerHTML);
      redraw(part, now);
    }
  }
}

noteDrawn();
