"""The links that several methods, or several stored runs, agree on."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from aligners.bitext import Bead, Link
from aligners.errors import InputError
from aligners.methods import get_method
from aligners.methods.base import Method, Parameter, Request, Result, within
from aligners.running import align_corpus
from aligners.search.picking import pick

MAJORITY = 0.51


def agreed(
    alignments: Sequence[Iterable[Sequence[Any]]],
    share: float = MAJORITY,
    fixed: Iterable[Bead] = (),
    rejected: Collection[Bead] = (),
) -> list[Link]:
    """The links that this share of one document's alignments have, with that share as their confidence.

    A link is anything that begins (source, target), with sentences named by any ids that sort, such as their spans.
    Sentences of no such link are left without a counterpart. In a tie the earlier alignment wins.
    """
    votes = Counter((tuple(link[0]), tuple(link[1])) for links in alignments for link in links)
    source, target = (sorted({each for bead in votes for each in bead[side]}) for side in (0, 1))
    candidates = [Link(*bead, count / len(alignments)) for bead, count in votes.items() if all(bead)]
    return pick(candidates, (source, target), share, fixed, rejected)


def run(request: Request) -> Result:
    names = list(dict.fromkeys(request.parameters["methods"].replace(",", " ").split()))
    if len(names) < 2 or METHOD in [get_method(name) for name in names]:
        raise InputError("A vote needs two or more other methods, such as ranker,bootstrap,hunalign.")
    resources = replace(request.resources, model=None, statistics=None)
    results = [
        align_corpus(
            request.bitexts,
            method=name,
            resources=resources,
            progress=within(request.progress, n / len(names), (n + 1) / len(names)),
        )
        for n, name in enumerate(names)
    ]
    return Result(
        [
            agreed(alignments, request.parameters["share"], bitext.fixed, set(bitext.rejected))
            for bitext, *alignments in zip(request.bitexts, *(each.alignments for each in results), strict=True)
        ]
    )


METHOD = Method(
    "vote",
    "Vote",
    "Keeps the links that several methods agree on.",
    run,
    [
        Parameter("methods", "ranker,svm,hunalign", "The methods that vote, with commas between them."),
        Parameter("share", MAJORITY, "The share of them that must agree; 1 means all.", 0.1, 1),
    ],
)
