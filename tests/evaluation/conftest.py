import sys
from types import SimpleNamespace

import pytest

from aligners.arrays import from_json, to_json
from aligners.bitext import Link
from aligners.methods import MODULES
from aligners.methods.base import Method, Parameter, Result
from alignui.runs.aligning import align_documents
from alignui.runs.comparing import compare_methods
from tests.evaluation.helpers import invented, review


def _recite(request):
    """Links whatever it has been told of, by any route, and the rest along a diagonal."""
    told = dict(to_json(request.resources.model["pairs"])) if request.resources.model else {}
    told |= dict(request.resources.dictionary)
    told |= dict(to_json(request.resources.statistics["pairs"])) if request.resources.statistics else {}
    alignments = []
    for bitext in request.bitexts:
        told |= {bitext.source[s[0]].text: bitext.target[t[0]].text for s, t in bitext.fixed if s and t}
        free = {sentence.text: number for number, sentence in enumerate(bitext.target)}
        partners = {n: free.pop(told[each.text]) for n, each in enumerate(bitext.source) if told.get(each.text) in free}
        left = set(free.values())
        for number in range(len(bitext.source)):
            if number not in partners and (guess := number + request.parameters["shift"]) in left:
                partners[number] = guess
                left.remove(guess)
        links = [Link((n,), (partners[n],) if n in partners else (), 0.9) for n in range(len(bitext.source))]
        alignments.append(links + [Link((), (number,)) for number in left])
    return Result(alignments, {"pairs": from_json(list(told.items()))})


def _memorise(examples, resources, progress):
    pairs = [
        (each.bitext.source[s[0]].text, each.bitext.target[t[0]].text)
        for each in examples
        for s, t in each.gold
        if s and t
    ]
    return {"pairs": from_json(pairs), "wrong": from_json([list(each.wrong) for each in examples])}


@pytest.fixture
def parrot(monkeypatch):
    """A method that learns any gold by heart, so that the least leak gives it a perfect score."""
    shift = Parameter("shift", 0, "How far off the diagonal.", 0, 4)
    method = Method("parrot", "Parrot", "Repeats.", _recite, [shift], train=_memorise)
    monkeypatch.setitem(MODULES, "parrot", "parrot")
    monkeypatch.setitem(sys.modules, "aligners.methods.parrot", SimpleNamespace(METHOD=method, __spec__=None))
    return method


@pytest.fixture
def stories(corpus, owner):
    """Three aligned documents, of which two are reviewed, and a second method."""
    made = [invented(corpus, seed, links=24) for seed in range(3)]
    align_documents(corpus, [document for document, _ in made])
    for document, gold in made[:2]:
        review(document, owner, gold)
    compare_methods(corpus, ["gale-church"])
    return [document for document, _ in made]
