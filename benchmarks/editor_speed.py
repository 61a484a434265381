"""Waits in the editor, with a real server and a real browser. The sizes take turns, so that noise falls on all."""

import os
import shutil
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Page, sync_playwright

from alignui.editor import tables
from alignui.editor.models import Layer
from alignui.editor.rows import Row
from alignui.editor.showing import seen_of
from benchmarks.editor_data import owner, repeated_layers
from benchmarks.harness import Figure
from benchmarks.server import Server, Visitor

ON_SERVER, IN_BROWSER, SCREENS = 25, 6, 7  # rounds
HELD = 120  # rows that a page holds while someone works
REALIGNING = ("merge", "split", "push", "relink", "no_counterpart")
# Each is timed from its last key.
KEYS = {
    "accept": "a",
    "merge": "m",
    "split": "s",
    "push": "Alt+ArrowDown",
    "relink": "l j Enter",
    "no_counterpart": "x",
}

Waits = dict[tuple[str, int], list[float]]

# A timer set from an animation frame fires once that frame is painted.
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
FIRST_SCREEN = f"""new MutationObserver(() => (window.firstScreen ??= {PAINTED}))
    .observe(document, {{ attributeFilter: ["data-ready"], subtree: true }})"""
WATCH = f"""() => addEventListener("keydown", ({{ timeStamp, key }}) => {{
    const mark = document.getElementById("saving"), shown = {PAINTED};
    window.waits = new Promise((done) => new MutationObserver((_, observer) => {{
        if (mark.dataset.state !== "saved") return;
        observer.disconnect();
        done(Promise.all([shown, {PAINTED}]).then((times) => times.map((time) => time - timeStamp)));
    }}).observe(mark, {{ attributes: true }}));
}}, true)"""
SCROLL = """async () => {
    let most = 0;
    for (let step = 0; step < 300; step++) {
        document.getElementById("scroller").scrollBy(0, 500);
        await new Promise((done) => setTimeout(done, 15));
        most = Math.max(most, document.querySelectorAll(".link").length);
    }
    return most;
}"""


def figures(data: Path, sizes: Sequence[int]) -> Iterator[Figure]:
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in this thread
    layers = repeated_layers(sizes)
    with Server(data) as server:
        visitor = server.sign_in()
        waits = on_server(visitor, layers)
        for name in dict.fromkeys(name for name, _ in waits):
            target = 150 if "with realignment" in name else 30
            yield Figure(
                f"server p95, slowest size: {name}", max(p95(waits[name, size]) for size in sizes), "ms", at_most=target
            )
        yield ratio("server", waits, sizes)
        yield from in_browser(visitor, layers)


def p95(waits: Sequence[float]) -> float:
    return float(np.percentile(waits, 95))


def ratio(where: str, waits: Waits, sizes: Sequence[int]) -> Figure:
    worst, name = max(
        (float(np.median(waits[name, max(sizes)]) / np.median(waits[name, min(sizes)])), name) for name, _ in waits
    )
    return Figure(f"{where}: largest over smallest, worst median ({name})", worst, "×", at_most=1.5)


def middle(layer: Layer) -> list[tuple[Row, int]]:
    """The middle of the middle repeat, so that the same sentences are edited at every size."""
    repeats = layer.sentences.filter(side=0, text=layer.sentences.get(side=0, start=0).text).count()
    block = layer.link_count // repeats
    links = layer.links.order_by("place")[repeats // 2 * block + block // 2 - HELD // 2 :][:HELD]
    return [(Row.stored(values), place) for place, *values in links.values_list("place", *Row._fields)]


def plain_pairs(held: Sequence[tuple[Row, int]]) -> list[tuple[Row, Row]]:
    rows = [row for row, _ in held[10:-30]]
    return [pair for pair in pairwise(rows) if all(len(side) == 1 for row in pair for side in row.sides)]


def changes_of(layer: Layer, row: Row, following: Row) -> dict[str, dict[str, Any]]:
    one, two, start = [seen_of(row)], [seen_of(row), seen_of(following)], row.source[0][0]
    text = tables.pieces_at(layer, [(0, start)])[0, start].text
    return {
        "accept": {"seen": one},
        "accept_above": {"seen": two},
        "merge": {"seen": two},
        "split": {"seen": one, "source": 1, "target": 0},
        "push": {"seen": two, "side": 0, "which": "last"},
        "relink": {"seen": two, "source": row.source, "target": following.target},
        "no_counterpart": {"seen": one, "source": row.source},
        "not_text": {"seen": one, "source": row.source},
        "flag": {"seen": one, "comment": "Look again"},
        "mark": {"seen": one, "mark": "loose"},
        "cut": {"seen": one, "side": 0, "start": start, "at": text.index(" ")},
        "join": {"seen": two, "side": 0, "start": start},
        "correct": {"seen": one, "side": 0, "start": start, "text": text + "!"},
    }


def on_server(visitor: Visitor, layers: dict[int, Layer]) -> Waits:
    """The whole request over loopback, rows drawn. Each change is undone, so every round starts alike."""
    waits: Waits = defaultdict(list)
    held, user = {size: middle(layer) for size, layer in layers.items()}, owner().pk

    def send(size: int, change: dict[str, Any]) -> float:
        edges = [{"key": row.key, "place": place} for row, place in (held[size][0], held[size][-1])]
        stale = {Row(link["source"], link["target"]).key for link in change.get("seen", ())}
        now = layers[size].links.filter(place__range=(edges[0]["place"], edges[1]["place"]))
        versions = {key: version for key, version in now.values_list("key", "version") if key not in stale}
        page = {"view": {}, "stretches": [edges], "versions": versions}
        body: dict[str, Any] = {"user": user, "changes": [change | {"id": uuid.uuid4().hex}], "page": page}
        began = time.perf_counter()
        answer = visitor.post(f"/layers/{layers[size].pk}/changes/", json=body)
        elapsed = 1000 * (time.perf_counter() - began)
        if "message" not in (result := answer.json()["results"][0]) or not result["ok"]:
            raise RuntimeError(f"{change} did nothing: {result}")
        return elapsed

    for turn in range(-1, ON_SERVER):
        if turn == 0:
            waits.clear()  # the first round loaded the aligner
        for size, layer in layers.items():
            pairs = plain_pairs(held[size])
            for kind, change in changes_of(layer, *pairs[turn % len(pairs)]).items():
                for realign in (False, True) if kind in REALIGNING else (False,):
                    name = f"{kind}, with realignment" if realign else kind
                    waits[name, size].append(send(size, change | {"kind": kind, "realign": realign}))
                    waits["undo, of a realignment" if realign else "undo", size].append(send(size, {"kind": "undo"}))
    return waits


def in_browser(visitor: Visitor, layers: dict[int, Layer]) -> Iterator[Figure]:
    sizes = list(layers)
    screens: Waits = defaultdict(list)
    shown: Waits = defaultdict(list)
    settled: Waits = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))
        page = browser.new_page(base_url=visitor.url, viewport={"width": 1280, "height": 800})
        page.context.add_cookies(
            [{"name": name, "value": value or "", "url": visitor.url} for name, value in visitor.cookies.items()]
        )
        page.add_init_script(FIRST_SCREEN)
        starts = {size: plain_pairs(middle(layer)) for size, layer in layers.items()}

        def visit(size: int) -> float:
            page.goto("/")
            page.goto(f"/layers/{layers[size].pk}/?at={starts[size][0][0].key}")
            return page.evaluate("window.firstScreen")

        yield Figure("first screen, with an empty browser cache", visit(sizes[0]), "ms")
        for _ in range(SCREENS):
            for size in sizes:
                screens["first screen", size].append(visit(size))
                page.wait_for_load_state("networkidle")
        for size in sizes:
            yield Figure(
                f"first screen, {size:,} sentences", float(np.median(screens["first screen", size])), "ms", at_most=300
            )
        yield ratio("first screen", screens, sizes)

        for size in sizes:
            visit(size)
            page.evaluate(WATCH)
            for mode in ("with realignment", "without realignment"):
                for row, _ in starts[size][:IN_BROWSER]:
                    for keys in KEYS.values():
                        at_once, in_the_end = press(page, row, keys)
                        shown["key", size].append(at_once)
                        settled[mode if keys != "a" else "without realignment", size].append(in_the_end)
                page.keyboard.press("Shift+R")
        yield Figure(
            "key to paint p95, slowest size: the change shown", max(map(p95, shown.values())), "ms", at_most=100
        )
        for mode, target in (("without realignment", 100), ("with realignment", 150)):
            slowest = max(p95(settled[mode, size]) for size in sizes)
            yield Figure(f"key to paint p95, slowest size: saved, {mode}", slowest, "ms", at_most=target)
        yield ratio("key to paint", settled, sizes)
        yield Figure("most rows in the page while scrolling", page.evaluate(SCROLL), at_most=250)
        browser.close()


def press(page: Page, row: Row, keys: str) -> list[float]:
    page.locator(f"#link-{row.key} .words").first.click()
    page.wait_for_timeout(400)  # a person's look at the row, without which it cannot be accepted
    for key in keys.split():
        page.keyboard.press(key)
    waits = page.evaluate("window.waits")
    page.keyboard.press("Control+z")
    page.evaluate("window.waits")
    return waits
