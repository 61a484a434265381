"""Align two texts through the same document in a third language, and weigh that against aligning them directly."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from aligners.bitext import Bitext, Link
from aligners.errors import InputError
from aligners.evidence.word_tables import learnt_entries
from aligners.methods import get_method
from aligners.methods.base import Method, Parameter, Request, Resources, Result, within
from aligners.running import align_corpus
from aligners.search.documents import Documents
from aligners.search.passes import surest
from aligners.search.picking import pick

Alignments = list[list[Link]]
Entries = list[tuple[str, str]]

SUREST = 0.99  # no single opinion is beyond doubt


def run(request: Request) -> Result:
    bitexts, base = request.bitexts, get_method(request.parameters["base"])
    thirds = {each.pivot_lang for each in bitexts if each.pivot}
    if bitexts and len(thirds) != 1:
        raise InputError("The pivot method needs the same documents in one third language. Add that text to them.")
    settings = {each.name: request.parameters["vectors"] for each in base.parameters if each.name == "vectors"}

    def align(stage: int, pairs: Sequence[Bitext], resources: Resources | None = None) -> Alignments:
        progress = within(request.progress, stage / 3, (stage + 1) / 3)
        return align_corpus(pairs, method=base.name, parameters=settings, resources=resources, progress=progress)[0]

    third = min(thirds, default="")
    there = [Bitext(each.source if each.pivot else (), each.pivot, (each.langs[0], third)) for each in bitexts]
    back = [Bitext(each.pivot, each.target if each.pivot else (), (third, each.langs[1])) for each in bitexts]
    firsts, seconds = align(0, there), align(1, back)
    bridged = [bridge(first, second) for first, second in zip(firsts, seconds, strict=True)]
    confirmed, refuted = filter_lexicon(_entries(bitexts, bridged), _entries(there, firsts), _entries(back, seconds))
    given = request.resources
    lexicon = replace(
        given,
        dictionary=[*given.dictionary, *sorted(set(confirmed) - set(given.not_translations))],
        not_translations=[*given.not_translations, *sorted(set(refuted) - set(given.dictionary))],
    )
    return Result([_weigh(*each) for each in zip(bitexts, align(2, bitexts, lexicon), bridged, strict=True)])


def bridge(first: Sequence[Link], second: Sequence[Link]) -> list[Link]:
    """Source to target, joining links that share a pivot sentence. Of sentences with no pivot it says nothing."""
    legs = sorted(
        [(link.target, 0, link) for link in first if link.target]
        + [(link.source, 1, link) for link in second if link.source]
    )
    groups: list[tuple[list[Link], list[Link]]] = []
    reach = -1
    for pivots, leg, link in legs:
        if pivots[0] > reach:
            groups.append(([], []))
        groups[-1][leg].append(link)
        reach = max(reach, pivots[-1])
    links = (
        Link(
            tuple(sorted(n for link in ones for n in link.source)),
            tuple(sorted(n for link in others for n in link.target)),
            prod(link.confidence or 0 for link in ones + others),
        )
        for ones, others in groups
    )
    return [link for link in links if link.source or link.target]


def filter_lexicon(direct: Entries, there: Entries, back: Entries) -> tuple[Entries, Entries]:
    """The entries whose two words share a pivot word, and those whose words have only different ones."""
    onward: dict[str, set[str]] = {}
    backward: dict[str, set[str]] = {}
    for source, pivot in there:
        onward.setdefault(source, set()).add(pivot)
    for pivot, target in back:
        backward.setdefault(target, set()).add(pivot)
    known = [(source, target) for source, target in direct if source in onward and target in backward]
    confirmed = [(source, target) for source, target in known if onward[source] & backward[target]]
    return confirmed, [(source, target) for source, target in known if not onward[source] & backward[target]]


def _entries(bitexts: Sequence[Bitext], alignments: Alignments) -> Entries:
    documents = Documents(bitexts)
    beads = documents.joined([link.bead for link in surest(links, 0.7)] for links in alignments)
    return learnt_entries(documents, [Link(*bead) for bead in beads])


def _weigh(bitext: Bitext, direct: Sequence[Link], bridged: Sequence[Link]) -> list[Link]:
    """Two independent opinions: a link's odds rise if the other one has it too, and fall if that has a rival."""
    # Where the pivot runs sentences together, the bridge cannot tell which belongs to which.
    bridged = [link for link in bridged if min(map(len, link.bead)) < 2]
    candidates = []
    for own, other in ((direct, bridged), (bridged, direct)):
        holders = [{n: link for link in other for n in link.bead[side]} for side in (0, 1)]
        for link in own:
            if link.source and link.target:
                opinions = {holders[side][n] for side in (0, 1) for n in link.bead[side] if n in holders[side]}
                weight = 1 + max(map(_odds, opinions), default=0)
                if len(opinions) == 1 and own is direct and _is_part(opinions.pop(), link):
                    odds = _odds(link) * weight
                else:
                    odds = _odds(link) / weight
                candidates.append(Link(*link.bead, odds / (1 + odds)))
    sentences = range(len(bitext.source)), range(len(bitext.target))
    return pick(candidates, sentences, 0.2, bitext.fixed, set(bitext.rejected))


def _is_part(part: Link, whole: Link) -> bool:
    """The pivot may lack some of a link's sentences and still bear out the rest."""
    return all(part.bead) and all(set(one) <= set(other) for one, other in zip(part.bead, whole.bead, strict=True))


def _odds(link: Link) -> float:
    confidence = min(link.confidence or 0, SUREST)
    return confidence / (1 - confidence)


METHOD = Method(
    "pivot",
    "Through a third language",
    "Aligns both texts with the same document in a third language, and uses that bridge to check the direct links.",
    run,
    [
        Parameter("base", "ranker", "The method for each pair of texts.", choices=("ranker", "bootstrap", "ibm")),
        Parameter("vectors", True, "Let that method use the bundled word vectors, if it can."),
    ],
    needs_pivot=True,
)
