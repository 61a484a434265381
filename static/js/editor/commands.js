// Every action is a command, reached by its key and by any control with its name in `data-command`.

import { complain, connection, isAway, isWaiting, isWaitingLong, mustWait, STILL_WAITING } from "./connection.js";
import { bringIntoView, focus, focusSentence, isInView, setFocus } from "./focus.js";
import { isTyping, keyLabel, keyOf } from "./keys.js";
import { isFinal } from "./outbox.js";
import { announce, byId, make, outdate, say, setup } from "./page.js";
import { refresh, unshown } from "./queue.js";
import { grid, rowOf, sideOf } from "./rows.js";
import { CONTROLS, dropTyping } from "./stray-input.js";

export const commands = new Map();
const byKey = new Map();
const TIME_TO_SEE = 350;

export const activity = { mode: null, journeys: 0 };

/**
 * `keys` and `help` list it under `section` in the help. One that `edits` needs the right to, and one that `accepts`
 * also needs the person to have seen the row. One that works `anywhere` needs no row in focus. One that `types` opens
 * a field. One that cannot show its effect without the server is `online`, which may be a function: it is refused
 * while the server is away, and whatever it awaits goes through `waitFor`, `saved` or `sendNow`.
 */
export function define(section, definitions) {
  for (const [name, definition] of Object.entries(definitions)) {
    const command = { name, section, keys: [], edits: Boolean(definition.accepts), ...definition };
    if ((command.edits && !setup.canEdit) || command.offered === false) continue;
    commands.set(name, command);
    for (const key of command.keys) byKey.set(key, command);
    for (const control of document.querySelectorAll(`[data-command="${name}"]:not(#rows *)`)) explain(control, command);
  }
}

export const kbd = (key) => make("kbd", {}, keyLabel(key));

export function explain(control, { keys: [key], help, online }) {
  control.title = [help, key && `(${keyLabel(key)})`].filter(Boolean).join(" ");
  control.toggleAttribute("data-online", online === true);
  if (key && !control.matches(".badge, .handle, [data-keyless]")) control.append(kbd(key));
}

const UNSHOWN = {
  here: "That must wait until your last change is saved and shown.",
  elsewhere: "That must wait until the changes made in another tab, or earlier, are saved and shown.",
};

/** Why the server does not let a command run now, if it does not. */
export function hindrance({ edits, online, repeats }) {
  const { obstacle } = connection;
  if (edits && isFinal(obstacle)) return obstacle.message;
  const needsServer = typeof online === "function" ? online() : online;
  if (needsServer && (edits ? obstacle : isAway())) return mustWait().message;
  if (!edits) return needsServer && isWaitingLong() && STILL_WAITING;
  // Nothing is changed in rows that are about to be otherwise. Undo may follow undo while the answers are prompt.
  if (repeats && !obstacle && !isWaitingLong() && unshown() !== "elsewhere") return null;
  return UNSHOWN[unshown()] ?? ((isWaiting() || activity.journeys > 0) && "One moment: waiting for the server.");
}

/** Why the person may not have seen the row that a command would change, if they may not. */
function unseen({ edits, accepts, anywhere, types }) {
  if (edits && !anywhere && !isInView(focus.row)) {
    bringIntoView(focus.row);
    if (!types) return "This is the row in focus. Press again to go ahead.";
  }
  const isNew = accepts && performance.now() - focus.row.appearedAt < TIME_TO_SEE;
  return isNew && "This link has only just appeared. Have a look at it first.";
}

export function run(name, event) {
  const command = commands.get(name);
  if (!command || (!focus.row && !command.anywhere)) return;
  const isRepeat = event?.repeat || event?.detail > 1; // a key that is held down, or a double click
  if (isRepeat && command.edits && !command.repeats) return;
  outdate();
  const objection = hindrance(command) || unseen(command);
  if (objection) say(objection);
  else Promise.resolve(command.run(event)).catch(complain);
  if (command.types && !isTyping(document.activeElement)) dropTyping();
}

/** A mode takes over the keys and the bar of buttons until it is left. `passes` names the commands that still work. */
export function enter(name, mode) {
  leave();
  activity.mode = { name, keys: {}, passes: [], ...mode };
  document.body.dataset.mode = name;
  byId("commands").hidden = true;
  byId("mode").hidden = false;
}

export function prompt(text, ...buttons) {
  const button = ([label, key, action], at) =>
    make("button", { class: `button ${at ? "quiet" : "primary"}`, onclick: action }, label, key && kbd(key));
  const all = [...buttons, ["Cancel", "escape", leave]].map(button);
  byId("mode").replaceChildren(...all, make("span", { class: "muted small push", role: "status" }, text));
}

export function leave() {
  const mode = activity.mode;
  if (!mode) return;
  activity.mode = null;
  delete document.body.dataset.mode;
  mode.left?.();
  byId("commands").hidden = false;
  byId("mode").hidden = true;
  grid.focus({ preventScroll: true });
  setTimeout(refresh); // after the change that the mode may be about to send
}

const UNFINISHED = "Finish this with Enter first, or cancel it with Esc.";

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  if (!key || event.defaultPrevented || document.querySelector("dialog[open]") || isTyping(event.target)) return;
  if (["enter", "space"].includes(key) && event.target.closest(CONTROLS)) return;
  const { mode } = activity;
  const command = byKey.get(key);
  if (mode && key === "escape") leave();
  else if (mode?.keys[key]) mode.keys[key](event);
  else if (command && (!mode || mode.passes.includes(command.name))) run(command.name, event);
  else if (command && command.section !== "Move") say(UNFINISHED);
  else return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const control = target.closest("[data-command]");
  const { mode } = activity;
  if (!target.isConnected || target.closest("dialog")) return;
  if (control?.closest(".menu")) control.closest(".menu").open = false;
  // Or Enter would press this button again, instead of accepting.
  if (event.detail && document.activeElement.matches("button")) grid.focus({ preventScroll: true });
  if (mode && !mode.passes.includes(control?.dataset.command))
    return rowOf(target) ? mode.click?.(event) : control && say(UNFINISHED);
  if (rowOf(target)) focusClicked(event);
  if (control) run(control.dataset.command, event);
  else if (target.matches("#rows .label") && !hindrance({ edits: true })) announce("label-clicked", target.parentElement);
});

function focusClicked({ target, shiftKey }) {
  const [row, sentence] = [rowOf(target), target.closest(".sentence")];
  const options = {
    scroll: false,
    how: row === focus.row ? focus.how : "singly",
    anchor: shiftKey ? (focus.anchor ?? focus.row) : null,
  };
  if (shiftKey) getSelection().removeAllRanges();
  if (sentence) focusSentence(sentence, options);
  else setFocus(row, { ...options, side: target.closest(".side") ? sideOf(target) : focus.side });
}

// An action taken from a dialog or a menu hands the keys back to the rows.
function takeKeysBack() {
  if (!isTyping(document.activeElement) && !document.querySelector("dialog[open]")) grid.focus({ preventScroll: true });
}

document.addEventListener("close", takeKeysBack, true);
