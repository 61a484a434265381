"""When a side of a document is replaced, the run that its gold started from comes along.

Independent alignments start from that run, and the scores name its method as the one that the gold favours.
"""

from collections.abc import Callable, Mapping

from alignui.corpora.models import Document
from alignui.corpora.spans import Span, SpanLink
from alignui.corpora.texts import read_texts
from alignui.editor.models import Layer
from alignui.editor.rows import SIDES
from alignui.runs.storing import new_run


def carry_first_run(
    old: Document,
    new: Document,
    layers: Mapping[int, Layer],
    move: Callable[[int, int, Span], Span | None],
    **_: object,
) -> None:
    gold = old.layers.filter(is_gold=True).first()
    if not (gold and (run := gold.started_from)):
        return
    texts, links = read_texts(new), []
    free = [{(each.start, each.end) for each in texts[side].sentences} for side in SIDES]
    for link in run.span_links():
        moved = [[move(gold.pk, side, span) for span in link[:2][side]] for side in SIDES]
        if all(free[side].issuperset(moved[side]) for side in SIDES):  # or else its sentences have changed
            source, target = (tuple(sorted(filter(None, spans))) for spans in moved)
            links.append(SpanLink(source, target, link.confidence, link.reasons))
            free[0] -= set(source)
            free[1] -= set(target)
    carried = new_run(new, run.setup, links, explained=True)
    carried.is_scored = False  # it lacks the links of what changed
    carried.save()
    Layer.objects.filter(pk=layers[gold.pk].pk).update(started_from=carried)
