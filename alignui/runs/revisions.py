"""When a side of a document is replaced, the runs that were proposed in its gold come along.

Independent alignments start from the first, and the scores name their methods as those that the gold favours.
"""

from collections.abc import Callable, Mapping
from functools import partial

from aligners.bitext import SplitText
from alignui.corpora.models import Document
from alignui.corpora.spans import Span, SpanLink
from alignui.corpora.texts import read_texts
from alignui.editor.models import Layer
from alignui.editor.rows import SIDES
from alignui.runs.models import Run
from alignui.runs.storing import new_run


def carry_proposed_runs(
    old: Document,
    new: Document,
    layers: Mapping[int, Layer],
    move: Callable[[int, int, Span], Span | None],
    **_: object,
) -> None:
    if not (gold := old.layers.filter(is_gold=True).first()):
        return
    carry = partial(_carry, new=new, texts=read_texts(new), move=partial(move, gold.pk))
    if gold.started_from:
        Layer.objects.filter(pk=layers[gold.pk].pk).update(started_from=carry(gold.started_from))
    later = old.runs.filter(gold_seen__isnull=False).exclude(pk=gold.started_from_id or 0).order_by("pk")
    for latest in dict(later.values_list("setup_id", "pk")).values():
        carry(Run.objects.get(pk=latest))


def _carry(run: Run, new: Document, texts: Mapping[int, SplitText], move: Callable[[int, Span], Span | None]) -> Run:
    links = []
    free = [{(each.start, each.end) for each in texts[side].sentences} for side in SIDES]
    for link in run.span_links():
        moved = [[move(side, span) for span in link[:2][side]] for side in SIDES]
        if all(free[side].issuperset(moved[side]) for side in SIDES):  # or else its sentences have changed
            source, target = (tuple(sorted(filter(None, spans))) for spans in moved)
            links.append(SpanLink(source, target, link.confidence, link.reasons))
            free[0] -= set(source)
            free[1] -= set(target)
    carried = new_run(new, run.setup, links, explained=True, gold_seen=run.gold_seen)
    carried.is_scored = False  # it lacks the links of what changed
    carried.save()
    return carried
