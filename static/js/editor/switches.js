// Each person's own switches. They live in a cookie, so that the server draws the first screen their way.

import { announce, setup } from "./page.js";

const DEFAULTS = {
  lead: "0",
  latin: "0",
  script: "",
  twins: "1",
  cognates: "0",
  realign: "1",
  size: "2",
  welcome: "1",
};
const TEN_YEARS = 315_360_000;

const stored = document.cookie.match(`(?:^|; )${setup.cookie}=([^;]*)`)?.[1];
export const switches = { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(stored)) };
export const isOn = (name) => switches[name] === "1";

export function setSwitch(name, value) {
  switches[name] = String(value);
  document.cookie = `${setup.cookie}=${new URLSearchParams(switches)}; path=/; max-age=${TEN_YEARS}; samesite=lax`;
  announce("switch", name);
}

export const flip = (name) => setSwitch(name, isOn(name) ? 0 : 1);

export const showing = { filter: setup.filter };

/** What the server needs to know to draw rows. */
export function view() {
  const script = setup.scripts && switches.script ? Number(switches.script) : null;
  return { lead: Number(isOn("lead")), filter: showing.filter, latin: isOn("latin"), script };
}
