"""Rules and a seed lexicon, then rounds that each learn from the surest links of the one before."""

from collections.abc import Iterator, Mapping, Sequence

from aligners.bitext import Bitext, Link
from aligners.evidence.self_taught import SURE, SelfTaught
from aligners.methods.base import Method, Parameter, Progress, Request, Resources, Result, quietly
from aligners.methods.parameters import STEMS, sure
from aligners.search.documents import Documents


def each_round(
    bitexts: Sequence[Bitext],
    resources: Resources | None = None,
    parameters: Mapping[str, object] | None = None,
    progress: Progress = quietly,
) -> Iterator[list[list[Link]]]:
    """The alignments by the rules and the dictionary alone (round 0), and then after each round."""
    documents, settings = Documents(bitexts), METHOD.settings(parameters or {})
    progress(0, "Matching numbers and names")
    evidence = SelfTaught(documents, resources or Resources(), stems=settings["stems"])
    links = evidence.align()
    yield documents.split(links)
    for number in range(1, settings["rounds"] + 1):
        progress(number / (settings["rounds"] + 1), f"Learning word translations, round {number}")
        evidence.learn(links, settings["sure"])
        links = evidence.align()
        yield documents.split(links)


def run(request: Request) -> Result:
    *_, last = each_round(request.bitexts, request.resources, request.parameters, request.progress)
    return Result(last)


METHOD = Method(
    "bootstrap",
    "Bootstrap",
    "Starts from length, numbers and names, and in each round learns word translations from its surest links.",
    run,
    [Parameter("rounds", 3, "How many rounds of learning follow the rules.", 0, 8), sure(SURE), STEMS],
    featured=True,
)
