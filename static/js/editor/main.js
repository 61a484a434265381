// Start the editor. Importing a part defines its commands, in the order in which the help lists them.

import "./moving.js";
import "./seeking.js";
import "./accepting.js";
import "./linking.js";
import "./relinking.js";
import "./picking.js";
import "./wording.js";
import "./search.js";
import "./viewing.js";
import "./panel.js";
import "./signs.js";
import "./map.js";
import { asked, setup } from "./page.js";
import { start } from "./queue.js";
import { grid } from "./rows.js";
import { drawSaving } from "./status.js";
import { howMet } from "./travel.js";
import { arrive } from "./window.js";

const how = ["audit", "picked"].find((name) => asked.has(name)) ?? (asked.has("queue") ? "picked" : howMet());
arrive(setup.window.focus, asked.has("at") ? Number(asked.get("at")) : undefined, how);
grid.focus({ preventScroll: true });
drawSaving();
start();
document.body.dataset.ready = "";
