// A key press as a name such as "shift+a", the same under a Tamil, Telugu or Kannada layout.

const BY_POSITION = { Slash: "/?", Comma: ",<", Period: ".>", Minus: "-_", Equal: "=+" };
const NAMES = { " ": "space", ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const SIGNS = { up: "↑", down: "↓", left: "←", right: "→", escape: "Esc", pageup: "PgUp", pagedown: "PgDn", "-": "−" };
const MAC = /Mac|iP/.test(navigator.platform);

function byPosition({ code, shiftKey }) {
  return code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? BY_POSITION[code]?.[Number(shiftKey)] ?? "";
}

/** Empty while an input method is composing. */
export function keyOf(event) {
  if (event.isComposing || event.keyCode === 229 || event.getModifierState("AltGraph")) return "";
  const named = /^[A-Z][A-Za-z0-9]+$/.test(event.key) && !["Dead", "Unidentified"].includes(event.key);
  const key = (NAMES[event.key] ?? (named || /^[!-~]$/.test(event.key) ? event.key : byPosition(event))).toLowerCase();
  if (!key) return "";
  // A sign such as ? is itself however it was typed.
  const shifted = event.shiftKey && /^[a-z]/.test(key);
  return [(event.ctrlKey || event.metaKey) && "ctrl", event.altKey && "alt", shifted && "shift", key]
    .filter(Boolean)
    .join("+");
}

export function keyLabel(name) {
  const word = (part) => (MAC && part === "ctrl" ? "⌘" : (SIGNS[part] ?? part[0].toUpperCase() + part.slice(1)));
  return name
    .split(/\+(?=.)/)
    .map(word)
    .join("+");
}

export const isTyping = (target) => Boolean(target.closest?.("input, textarea, select, [contenteditable]"));
