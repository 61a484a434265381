// Input that was meant for a field, a dialog or a mode must not reach the rows when that has just closed, or never opened.

import { isTyping, keyOf } from "./keys.js";

const [DOUBLE_PRESS, PAUSE_IN_TYPING] = [350, 700];
export const CONTROLS = "button, a, summary";

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** What has the keys, if the rows do not. */
const holderOfKeys = ({ target }) =>
  isTyping(target) ? target : (document.querySelector("dialog[open]") ?? document.body.dataset.mode);

let [pressed, typingUntil] = [{}, 0];

/** The person expects a field and has none: what they type is dropped until they pause. */
export const dropTyping = () => (typingUntil = performance.now() + PAUSE_IN_TYPING);

function onKey(event) {
  const [key, holder] = [keyOf(event), holderOfKeys(event)];
  const again = key === pressed.key && holder !== pressed.holder;
  // A key that is held down stays with what it began in. One that closed something is not heard twice.
  if (again && (event.repeat || (!holder && performance.now() - pressed.at < DOUBLE_PRESS))) return swallow(event);
  const isText = /^(shift\+)?(.|space|enter)$/.test(key);
  if (isText && !holder && performance.now() < typingUntil) {
    dropTyping();
    return swallow(event);
  }
  pressed = { key, holder, at: performance.now() };
}

let [firstControl, draggedFrom] = [null, null];

/** The second half of a double click counts only on the control that had the first. */
function onMouse(event) {
  const control = event.target.closest(CONTROLS);
  if (event.type === "mousedown") {
    draggedFrom = event.target;
    if (event.detail === 1) firstControl = control;
  }
  if (event.detail > 1 && control !== firstControl) return swallow(event);
  // Selecting text in a field and letting go outside it makes a click on whatever holds both.
  if (event.type === "click" && event.detail && isTyping(draggedFrom ?? {}) && !isTyping(event.target)) swallow(event);
}

addEventListener("keydown", onKey, true);
for (const type of ["mousedown", "click"]) addEventListener(type, onMouse, true);
