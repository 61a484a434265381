// Words to the person, and events between the parts of a page. The review queue uses them as the editor does.

const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, ({ detail }) => listener(detail));
export const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

const [SHOWN_FOR, GLIMPSE] = [3500, 1000];
const said = document.getElementById("said");
const sheet = said.parentElement;
let [hush, outdatedAt] = [null, null];

/** A passing word, or one that lasts until it is unsaid. It shows in front of an open dialog too. */
export function say(text, { lasting = false } = {}) {
  const home = document.querySelector("dialog[open]") ?? sheet;
  if (said.parentElement !== home) home.append(said);
  said.textContent = text;
  clearTimeout(hush);
  outdatedAt = lasting ? null : performance.now() + GLIMPSE;
  if (!lasting) hush = setTimeout(unsay, SHOWN_FOR, text);
}

export function unsay(text) {
  if (said.textContent === text) said.replaceChildren();
}

/** A word about the last key would be taken for one about the next. It stays only long enough to be noticed. */
export function outdate() {
  if (outdatedAt === null) return;
  clearTimeout(hush);
  hush = setTimeout(unsay, outdatedAt - performance.now(), said.textContent);
}

/** Say what the server made of a change. That stays true whatever key comes next. */
export function tell({ ok, message }) {
  if (!ok || !message) return;
  say(message);
  outdatedAt = null;
}
