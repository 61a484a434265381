// The whole document as a strip: what is accepted, how sure the rest is, and where the screen is.

import { scroller, visibleRange } from "./focus.js";
import { goTo } from "./moving.js";
import { byId, on, setup } from "./page.js";
import { allRows } from "./rows.js";
import { get } from "./server.js";
import { view } from "./switches.js";

const ANCHOR = 2 ** 31;
const canvas = byId("map");
let [map, drawnFor, wanted, loading, drawing] = [null, "", setup.layer.revision, false, false];

function colour(name) {
  canvas.style.color = `var(--${name})`;
  return getComputedStyle(canvas).color;
}

let [strip, accent] = [null, ""];

/** Doubts are notches from the right and flags are dots on the left, so neither rests on colour alone. */
function drawStrip() {
  const { width, height } = canvas.getBoundingClientRect();
  strip = Object.assign(document.createElement("canvas"), {
    width: width * devicePixelRatio,
    height: height * devicePixelRatio,
  });
  Object.assign(canvas, { width: strip.width, height: strip.height });
  const pen = strip.getContext("2d");
  const [good, warn, bad, plain] = ["good", "warn", "bad", "line-strong"].map(colour);
  accent = colour("accent");
  const y = (band) => Math.round(((band * map.width) / map.length) * strip.height);
  const paint = (fill, alpha, ...box) => Object.assign(pen, { fillStyle: fill, globalAlpha: alpha }).fillRect(...box);
  const [across, least] = [strip.width, 2 * devicePixelRatio];
  map.bands.forEach(([band, links, accepted, pinned, doubts, flags, sure], at) => {
    const [top, bottom] = [y(band), map.bands[at + 1] ? y(map.bands[at + 1][0]) : strip.height];
    const done = (across * accepted) / links;
    paint(good, 0.5, 0, top, done, bottom - top);
    paint(
      pinned ? accent : plain,
      pinned ? 0.45 : 0.1 + 0.6 * (1 - (sure ?? 100) / 100),
      done,
      top,
      across - done,
      bottom - top,
    );
    const notch = across * (0.3 + (0.4 * doubts) / links);
    if (doubts)
      paint(
        warn,
        Math.min(1, 0.35 + (3 * doubts) / links),
        across - notch,
        top,
        notch,
        Math.max(least, Math.min(bottom - top - 1, 2 * least)),
      );
    if (flags) paint(bad, 1, least / 2, top, 2 * least, 2 * least);
  });
  draw();
}

function draw() {
  drawing = false;
  const rows = allRows();
  if (!strip?.width || !strip.height) return;
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(strip, 0, 0);
  if (!rows.length) return;
  const [first, last] = visibleRange(rows);
  const y = (row) => (row ? (Number(row.dataset.place) / ANCHOR / map.length) * canvas.height : canvas.height);
  const [top, line] = [y(rows[first]), 2 * devicePixelRatio];
  const height = Math.max(y(rows[last + 1]) - top - line, 2 * line);
  Object.assign(pen, { strokeStyle: accent, lineWidth: line }).strokeRect(
    line / 2,
    Math.min(top + line / 2, canvas.height - height),
    canvas.width - line,
    height,
  );
}

function drawSoon() {
  if (!drawing) requestAnimationFrame(draw);
  drawing = true;
}

async function load() {
  const version = `${wanted} ${view().lead}`;
  if (loading || version === drawnFor) return;
  loading = true;
  const answer = await get(setup.urls.map, { lead: view().lead }).catch(() => null);
  if (answer) {
    [map, drawnFor] = [answer, version];
    drawStrip();
  }
  // The longer a document, the less often its links are counted.
  setTimeout(
    () => {
      loading = false;
      load();
    },
    3000 + setup.layer.link_count / 4,
  );
}

function visit({ clientY }) {
  if (!map) return;
  const { top, height } = canvas.getBoundingClientRect();
  const share = Math.max(0, Math.min((clientY - top) / height, 1));
  goTo(Math.floor(share * map.length) * 2 + view().lead);
}

canvas.addEventListener("pointerup", visit);
canvas.addEventListener("wheel", ({ deltaY }) => scroller.scrollBy(0, deltaY), { passive: true });
scroller.addEventListener("scroll", drawSoon, { passive: true });
const redraw = () => map && drawStrip();
new ResizeObserver(redraw).observe(canvas);
new MutationObserver(redraw).observe(document.documentElement, { attributeFilter: ["data-theme"] });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
on("rows", drawSoon);
on("standing", ({ revision }) => {
  wanted = revision;
  load();
});
load();
