"""Made-up documents whose gold is known, and ways to review them."""

import random

from aligners.bitext import Link
from aligners.formats.base import File
from aligners.formats.beads import read_links
from alignui.corpora.spans import to_spans
from alignui.corpora.texts import read_texts
from alignui.editor.adopting import adopt
from alignui.editor.edits import Seen
from alignui.editor.layers import start_layer
from alignui.editor.models import How
from alignui.editor.operations import apply
from alignui.editor.rows import FullLink, Piece
from alignui.evaluation.cards import Scope
from alignui.evaluation.scores import scoreboard
from alignui.runs.models import Setup
from alignui.runs.storing import named_setup, new_run, save_runs
from tests.factories import make_document

_CONSONANTS, _VOWELS = "కగచజటడతదనపబమయరలవస", ["", "ా", "ి", "ు", "ె", "ొ"]


def kannada(telugu):
    return "".join(chr(ord(each) + 0x80) if "\u0c00" <= each <= "\u0c7f" else each for each in telugu)


def sentence(chance):
    words = ("".join(chance.choice(_CONSONANTS) + chance.choice(_VOWELS) for _ in range(3)) for _ in range(20))
    return " ".join(list(words)[: chance.randint(3, 14)]) + "."


def invented(corpus, seed, links=12, title=None):
    """A document of nonsense and its transliteration, with a merge and an omission, and its gold beads."""
    chance = random.Random(seed)
    source, target, gold = [], [], []
    for place in range(links + 1):
        said = [sentence(chance) for _ in range(2 if place == 3 else 1)]
        gold.append((tuple(range(len(source), len(source) + len(said))), () if place == 6 else (len(target),)))
        source += said
        target += [] if place == 6 else [kannada(" ".join(said))]
    return make_document(corpus, source, target, title or f"Story {seed}"), gold


def plain(corpus, sentences=10, title="Plain"):
    """A document with as many sentences on one side as on the other."""
    chance = random.Random(title)
    source = [sentence(chance) for _ in range(sentences)]
    return make_document(corpus, source, list(map(kannada, source)), title)


def diagonal(stop, start=0):
    return [((number,), (number,)) for number in range(start, stop)]


def beads(text):
    return read_links(File("links.beads", "\n".join(text.split()).encode()))


def spans(document, beads):
    texts = read_texts(document)
    return [to_spans(Link(*bead), texts[0].sentences, texts[1].sentences) for bead in beads]


def layer_of(document):
    return document.layers.filter(is_gold=True).first() or start_layer(document)


def review(document, user, beads, how=How.SINGLY):
    """Make these beads accepted links, through the editor."""
    texts = read_texts(document)

    def pieces(side, numbers):
        return tuple(
            Piece(side, each.start, each.end, each.text) for each in (texts[side].sentences[n] for n in numbers)
        )

    adopt(
        layer_of(document), user, [FullLink(pieces(0, source), pieces(1, target)) for source, target, *_ in beads], how
    )


def edit(document, user, kind, *rows, **details):
    """Apply an edit to the rows with these numbers."""
    layer = layer_of(document)
    links = list(layer.links.order_by("place"))
    seen = tuple(Seen(links[row].source, links[row].target) for row in rows)
    return apply(layer, user, kind(seen=seen, **details), realign=False)


def predict(document, beads, name="Guess"):
    setup = named_setup(document.corpus, name, kind=Setup.Kind.OUTSIDE, title=name)
    save_runs(setup, [new_run(document, setup, spans(document, beads))])
    return setup


def entries(corpus, measure="strict"):
    return {entry.label: entry for entry in scoreboard(Scope(corpus), measure).all_entries}
