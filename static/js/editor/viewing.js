// The View menu, the history and the list of keys.

import { commands, define, kbd } from "./commands.js";
import { load } from "./connection.js";
import { bringIntoView, focus } from "./focus.js";
import { goTo } from "./moving.js";
import { byId, make, on, say, setup } from "./page.js";
import { saved } from "./queue.js";
import { flip, isOn, setSwitch, switches } from "./switches.js";
import { reopen } from "./travel.js";

const SIZES = 5;
const control = (name) => document.querySelector(`.menu [data-command="${name}"]`);

function resize(by) {
  document.body.classList.remove(`size-${switches.size}`);
  setSwitch("size", Math.max(1, Math.min(Number(switches.size) + by, SIZES)));
  document.body.classList.add(`size-${switches.size}`);
  if (focus.row) bringIntoView(focus.row);
}

function showScript(side) {
  setSwitch("script", switches.script === side ? "" : side);
  return reopen();
}

/** A switch that is `online` changes how the server draws the rows. */
function toggle(name, key, help, { online = false } = {}) {
  const run = () => {
    flip(name);
    say(`${control(name).firstChild.data}: ${isOn(name) ? "on" : "off"}`);
    return online && reopen();
  };
  return { [name]: { keys: [key], help, anywhere: true, online, offered: Boolean(control(name)), run } };
}

function drawSwitches() {
  for (const name of ["twins", "cognates", "latin", "lead", "realign"])
    control(name)?.setAttribute("aria-pressed", isOn(name));
  for (const side of "01") control(`script-${side}`)?.setAttribute("aria-pressed", switches.script === side);
  if (byId("welcome")) byId("welcome").hidden = !isOn("welcome");
}

function showHelp() {
  const sections = new Map();
  for (const { section, name, keys, help } of commands.values()) {
    const shown =
      name === "alternative-1" ? [kbd("1"), " to ", kbd("5")] : keys.slice(0, name === "redo" ? 1 : 2).map(kbd);
    if (help && keys.length)
      sections.set(section, [...(sections.get(section) ?? []), make("dt", {}, shown), make("dd", {}, help)]);
  }
  byId("keys").replaceChildren(
    ...[...sections].map(([title, lines]) => make("section", {}, make("h3", {}, title), make("dl", {}, lines))),
  );
  byId("help").showModal();
}

async function showHistory() {
  await saved();
  await load(byId("entries"), setup.urls.history);
  byId("history").showModal();
}

byId("entries").addEventListener("click", (event) => {
  const at = event.target.closest("[data-at]")?.dataset.at;
  if (!at) return;
  event.preventDefault();
  byId("history").close();
  goTo(Number(at));
});

define("See", {
  larger: { keys: ["+", "="], help: "Larger text", anywhere: true, run: () => resize(1) },
  smaller: { keys: ["-"], help: "Smaller text", anywhere: true, run: () => resize(-1) },
  ...toggle("twins", "g", "Light up matching numbers and names"),
  ...toggle("cognates", "shift+g", "Light up cognates"),
  ...toggle("latin", "t", "A line in Latin letters", { online: true }),
  script: {
    keys: ["shift+t"],
    help: "This side in the other side’s script",
    anywhere: true,
    online: true,
    offered: setup.scripts,
    run: () => showScript(String(focus.side)),
  },
  "script-0": { anywhere: true, online: true, run: () => showScript("0") },
  "script-1": { anywhere: true, online: true, run: () => showScript("1") },
  ...toggle("lead", "shift+v", "Order the rows by the other side", { online: true }),
  ...toggle("realign", "shift+r", "Realign after a correction, or not"),
  history: { keys: ["y"], help: "History: who did what", anywhere: true, online: true, run: showHistory },
  help: { keys: ["?"], help: "All the keys", anywhere: true, run: showHelp },
  "got-it": { anywhere: true, run: () => setSwitch("welcome", 0) },
});

on("switch", drawSwitches);
on("standing", ({ revision }) => revision > setup.layer.revision + 10 && isOn("welcome") && setSwitch("welcome", 0));
drawSwitches();
