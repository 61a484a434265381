// The review queue: accept a link where it stands, or open it in the editor.

import { isTyping, keyOf } from "./keys.js";
import { post, randomId } from "./server.js";

const list = document.getElementById("cases");
const cases = [...(list?.children ?? [])];
const current = () => document.activeElement.closest(".case");

function move(by, from = current()) {
  const next = from ? cases[cases.indexOf(from) + by] : cases[0];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "center" });
}

async function accept(button) {
  const card = button.closest(".case");
  const outcome = card.querySelector(".outcome");
  const change = {
    kind: "accept",
    id: (card.changeId ??= randomId()),
    how: "picked",
    seen: [JSON.parse(card.dataset.seen)],
  };
  button.disabled = true;
  outcome.textContent = "Saving…";
  move(1, card);
  try {
    const [result] = (await post(card.dataset.url, { user: Number(list.dataset.user), changes: [change] })).results;
    outcome.textContent = result.ok ? "✓ Accepted" : `${result.message} Open it to see how it stands.`;
    card.classList.toggle("settled", result.ok);
    button.hidden = true;
  } catch (refusal) {
    outcome.textContent = `Not saved. ${refusal.message}`;
    button.disabled = false;
    card.focus();
  }
}

list?.addEventListener("click", ({ target }) => target.closest("button[data-key]") && accept(target.closest("button")));

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const by = { down: 1, j: 1, up: -1, k: -1 }[key];
  const control = /^[a-z]$/.test(key) && !event.repeat && current()?.querySelector(`[data-key="${key}"]`);
  if (isTyping(event.target) || !list || !(by || control)) return;
  event.preventDefault();
  if (by) move(by);
  else control.click();
});

cases[0]?.focus({ preventScroll: true });
