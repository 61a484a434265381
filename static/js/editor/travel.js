// Fetching other rows, or the same rows drawn another way.

import { activity, leave } from "./commands.js";
import { complain } from "./connection.js";
import { focus } from "./focus.js";
import { byId, say } from "./page.js";
import { saved } from "./queue.js";
import { keyOfRow } from "./rows.js";
import { setSwitch, showing } from "./switches.js";
import { open, shown } from "./window.js";

/** Links met through a filter were picked out, which scoring must know. */
export const howMet = () => (showing.filter && showing.filter !== "unaccepted" ? "picked" : "singly");

export function setFilter(name) {
  showing.filter = byId("filter").value = name;
}

/** The filter and the switches say again how the rows are really drawn. */
function restoreView() {
  const { filter, lead, latin, script } = shown.view;
  setFilter(filter);
  for (const [name, value] of Object.entries({ lead, latin: Number(latin), script: script ?? "" })) setSwitch(name, value);
}

let journey = Promise.resolve();

/** Fetch other rows, once the changes made to these are saved. Journeys are made in order, and fail together. */
export async function travel(query, how = howMet()) {
  if (activity.mode?.name === "write") {
    restoreView();
    return say("Save or cancel what you are typing first.");
  }
  if (activity.mode?.name !== "relink") leave();
  journey = (activity.journeys++ ? journey : Promise.resolve()).then(saved).then(() => open(query(), how));
  try {
    return await journey;
  } catch (error) {
    complain(error);
  } finally {
    if (!--activity.journeys) restoreView();
  }
}

/** Draw the rows again, round the same place. */
export const reopen = () => travel(() => ({ at: focus.row ? keyOfRow(focus.row) : 0 }));
