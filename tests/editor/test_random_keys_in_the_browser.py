"""Keys in random order while the server comes and goes: what the page shows is what ends up stored.

The model is the list of states that the person has seen, as undo and redo walk it. Each action either has its effect
on the page, which becomes the next state, or is refused in words. EDITOR_SEEDS=100 runs more seeds.
"""

import os
import random
from typing import NamedTuple

import pytest

from alignui.editor import tables
from alignui.editor.layers import start_layer
from tests.editor.driving import Editor
from tests.editor.helpers import rows, span_links
from tests.editor.outages import OUTAGES, SKIPPING, Server
from tests.factories import KANNADA, TELUGU, make_document

SEEDS = range(int(os.environ.get("EDITOR_FIRST_SEED", "0")), int(os.environ.get("EDITOR_SEEDS", "3")))
OUTAGES_A_SEED = 6

READ = """() => {
    const find = (selector) => document.querySelector(selector);
    const sentences = (side) => [...side.querySelectorAll(".sentence")].map(({ children, dataset }) =>
        [dataset.span, children[0].textContent, children[1].textContent, dataset.original ?? null]);
    const rows = [...document.querySelectorAll(".link")];
    return {
        links: rows.map(({ children, dataset, detail }) => [
            sentences(children[0]), sentences(children[2]), dataset.state, dataset.how, dataset.mark,
            "doubtful" in dataset, "flagged" in dataset, (detail ?? JSON.parse(dataset.detail)).comment ?? "",
        ]),
        focus: rows.indexOf(find("#" + find("#rows").getAttribute("aria-activedescendant"))),
        said: find("#said").textContent,
        saving: find("#saving").textContent,
        notices: find("#notices").textContent.trim(),
        opened: find("dialog[open]")?.id ?? document.body.dataset.mode ?? "",
        latin: [Boolean(find(".aid")), find("[data-command=latin]").ariaPressed === "true"],
        waiting: "waiting" in document.body.dataset,
        missed_server: window.missedServer,
    };
}"""
# On a busy machine even a server that is up may be silent for too long.
WATCH = """new MutationObserver(() => (window.missedServer = true))
    .observe(document, { subtree: true, attributeFilter: ["data-away"] })"""
BEGIN = """() => {
    skip(800);
    document.getElementById("said").replaceChildren();
    window.missedServer = "away" in document.body.dataset;
}"""


class Link(NamedTuple):
    source: tuple
    target: tuple
    state: str
    how: str
    mark: str
    doubtful: bool
    flagged: bool
    comment: str

    @classmethod
    def of(cls, source, target, *rest):
        """White space is not seen, but the offsets count it."""

        def seen(sentences):
            return tuple(tuple(part and " ".join(part.split()) for part in each) for each in sentences)

        return cls(seen(source), seen(target), *rest)


def stored(layer):
    def sentences(pieces):
        return [(f"{each.start} {each.end}", each.label, each.text, each.original) for each in pieces]

    found = rows(layer)
    pieces = tables.pieces_at(layer, [point for row in found for point in row.points()])
    return {
        Link.of(
            *map(sentences, row.with_pieces(pieces)[:2]),
            *(row.state, row.how, row.mark, row.doubtful, row.flagged, row.comment),
        )
        for row in found
    }


def is_text(link):
    return link.state != "not_text"


def is_open(link):
    return link.state not in ("accepted", "not_text")


def sentence_count(links):
    return sum(len(link.source + link.target) for link in links)


def more_sentences(by):
    return lambda before, after, typed: sentence_count(after) == sentence_count(before) + by


def holds_typed(before, after, typed):
    return typed in str(after)


class Action(NamedTuple):
    keys: str  # those after the first are pressed only if it opened something; … stands for typing
    applies: object = is_text  # to the link in focus; otherwise the keys would rightly change nothing
    effect: object = lambda before, after, typed: after != before


ACTIONS = [
    *[Action("a", is_open)] * 3,
    Action("Shift+A", lambda link: is_open(link) and not link.flagged),
    Action("u", lambda link: not is_open(link)),
    Action("m"),
    Action("Shift+M"),
    *[Action("s Enter")] * 2,
    Action("Alt+ArrowUp"),
    Action("Alt+ArrowDown"),
    Action("x", is_open),
    Action("h"),
    Action("l j Enter", is_open),
    Action("q"),
    Action("f … Enter", effect=holds_typed),
    Action("e End … Enter", effect=holds_typed),
    Action("e Control+Home … Enter", effect=holds_typed),
    *[Action("Shift+E … Enter", effect=holds_typed)] * 2,
    *[Action("c Enter", effect=more_sentences(1))] * 2,
    *[Action("Shift+C", effect=more_sentences(-1))] * 2,
]
MOVES = ["j", "j", "j", "k", "k", "ArrowLeft", "ArrowRight", ".", "Home", "End"]
LOOKS = {"y": "history", "b": "sure", "w": "words", "r": "replace"}


class Walk:
    def __init__(self, page, user, layer, seed):
        self.page, self.context, self.layer, self.random = page, page.context, layer, random.Random(seed)
        self.context.add_init_script(f"{SKIPPING}; {WATCH}")
        self.server = Server(self.context)
        page.on("dialog", lambda dialog: dialog.accept())
        Editor(page, user, layer, "", "realign=0")
        self.other_tab = self.new_tab()
        self.states, self.at = [stored(self.layer)], 0
        self.typed = 0

    @property
    def expected(self):
        return self.states[self.at]

    def note(self, text):
        print(text)  # pytest shows the steps of a walk that fails

    def load(self, page):
        page.goto(self.layer.get_absolute_url())
        page.wait_for_selector("body[data-ready]")
        return page

    def new_tab(self):
        page = self.context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        return self.load(page)

    def read(self, page=None):
        view = (page or self.page).evaluate(READ)
        links = [Link.of(*link) for link in view["links"]]
        return view | {"links": set(links), "focus": links[view["focus"]]}

    def read_when(self, condition, page=None):
        """The page's timers are hurried, so that a retry or a time limit need not be waited for."""
        for _ in range(600):
            if condition(view := self.read(page)):
                return view
            self.page.wait_for_timeout(30)
            if self.is_slow_by_design(view):
                (page or self.page).evaluate("skip(2000)")
        raise AssertionError(f"The page stayed as it was: {view}")

    def is_slow_by_design(self, view):
        """Hurrying a request that is being answered would make a sound server look silent."""
        return self.server.state == "hung" or not (view["waiting"] or view["saving"] == "Saving…")

    def press(self, key):
        self.page.keyboard.press(key)
        if self.server.state == "up":
            return self.read_when(lambda view: view["saving"] == "Saved" and not view["waiting"])
        if self.server.state == "hung" and self.read()["waiting"]:
            self.page.evaluate("skip(500)")
            assert self.read()["said"], "A key that waits for the server says so"
        return self.read_when(lambda view: not view["waiting"] and not self.is_unanswered(view))

    def is_unanswered(self, view):
        return view["saving"] == "Saving…" and self.server.state != "hung"

    def begin(self, name):
        """After a look at the page, and with nothing said yet."""
        self.note(name)
        self.page.evaluate(BEGIN)

    def outcome(self, view):
        """A change that the page says it cannot show yet is followed to its end."""
        if "do not show your last change" in view["notices"]:
            self.note("(not shown)")
            self.server.come_back()
            return self.read_when(lambda view: view["saving"] == "Saved" and not view["waiting"])
        return view

    def edit(self):
        for key in self.random.choices(MOVES, k=self.random.randrange(3)):
            self.note(key)
            self.page.keyboard.press(key)
        focus = self.read()["focus"]
        action = self.random.choice([each for each in ACTIONS if each.applies(focus)])
        self.begin(action.keys)
        self.typed += 1
        typed = f"పదం{self.typed}x"
        first, *rest = action.keys.split()
        view = self.press(first)
        for key in rest if view["opened"] else ():
            if key == "…":
                self.page.keyboard.insert_text(f" {typed} ")
            else:
                view = self.press(key)
        view = self.outcome(view)
        if view["links"] == self.expected:
            assert view["said"], "A key that has no effect says why"
            self.note(f"  {view['said']}")
            self.press("Escape")
        else:
            assert action.effect(self.expected, view["links"], typed)
            self.states[self.at + 1 :] = [view["links"]]
            self.at += 1

    def reverse(self):
        key, by = self.random.choice([("Control+z", -1), ("Control+z", -1), ("Control+Shift+z", 1)])
        self.begin(key)
        view = self.outcome(self.press(key))
        if "must wait" in view["said"]:
            assert self.server.state != "up" or view["missed_server"]
        elif 0 <= self.at + by < len(self.states):
            self.at += by
        else:
            assert "nothing to" in view["said"]

    def look(self, key=None):
        key = key or self.random.choice([*LOOKS, "t"])
        self.begin(key)
        latin = self.read()["latin"]
        view = self.press(key)
        if view["opened"]:
            assert view["opened"] == LOOKS[key]
            self.page.evaluate("document.querySelector('dialog[open]').close()")
            self.read_when(lambda view: not view["waiting"])
        elif view["latin"] == latin:
            assert "must wait" in view["said"] and (self.server.state != "up" or view["missed_server"])

    def step(self):
        self.random.choices([self.edit, self.reverse, self.look], [12, 4, 2])[0]()
        view = self.read()
        assert (view["links"], view["opened"]) == (self.expected, "")
        if view["saving"] == "Saved":
            assert stored(self.layer) == self.expected

    def check_the_other_tab(self):
        """It must not say that all is saved, nor take a key for rows that it does not show as they are."""
        if stored(self.layer) != self.expected:
            self.read_when(lambda view: "waiting" in view["saving"], self.other_tab)
            self.other_tab.keyboard.press("m")
            assert "must wait" in self.read(self.other_tab)["said"]

    def end_outage(self):
        way = self.random.choice(["stay", "stay", "reload", "close the tab"])
        self.note(f"-- {way}, and the server is back")
        if way == "reload":
            self.load(self.page)
        elif way == "close the tab":
            self.page.close()
            self.page, self.other_tab = self.other_tab, self.new_tab()
        self.server.come_back()
        for page in (self.page, self.other_tab):
            self.read_when(lambda view: view["saving"] == "Saved", page)
            assert stored(self.layer) == self.expected
            view = self.read_when(lambda view: view["links"] == self.expected, page)
            assert (view["opened"], view["notices"]) == ("", ""), "Nothing was refused, and nothing comes late"
            assert view["latin"][0] == view["latin"][1]


@pytest.mark.parametrize("seed", SEEDS)
def test_what_the_page_shows_is_what_ends_up_stored(seed, page_of, owner, corpus):
    source = [*TELUGU, "అతను 𝒳 అనే పేరు పెట్టాడు.\n", "ఆమె  నవ్వింది, వెళ్ళింది."]
    document = make_document(corpus, source, [*KANNADA, "ಅವನು 𝒳 ಎಂದು ಹೆಸರಿಟ್ಟನು.\n", "ಅವಳು ನಕ್ಕಳು, ಹೋದಳು."])
    beads = [*(((n,), (n,), (0.97, 0.6, 0.9)[n % 3]) for n in range(7)), ((7,), (), 0.5)]
    walk = Walk(page_of(owner), owner, start_layer(document, span_links(document, beads)), seed)
    for outage in walk.random.sample(OUTAGES * 2, OUTAGES_A_SEED):
        for _ in range(walk.random.randrange(4)):
            walk.step()
        walk.note(f"-- the server is {outage}")
        walk.read_when(lambda view: view["links"] == walk.expected, walk.other_tab)
        walk.server.go(outage)
        for _ in range(walk.random.randrange(4, 14)):
            walk.step()
        for key in LOOKS:  # behind waiting changes, where a dialog could be left to open later
            walk.look(key)
        walk.check_the_other_tab()
        walk.end_outage()
    assert len(walk.states) > 10
