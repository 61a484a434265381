"""Verdicts among edits, undo and redo, in random order: what is judged wrong is never gold."""

import random
from contextlib import suppress

import pytest

from aligners.errors import InputError
from alignui.editor import tables
from alignui.editor.edits import AcceptSure, Merge, Redo, Undo
from alignui.editor.layers import start_layer
from alignui.editor.models import How, State
from alignui.evaluation import audits
from alignui.evaluation.cards import Scope
from alignui.evaluation.verdicts import give_verdict, row_of
from tests.evaluation.helpers import diagonal, edit, layer_of, plain, spans


@pytest.mark.parametrize("seed", range(8))
def test_a_link_judged_wrong_is_never_gold(corpus, owner, annotator, seed):
    chance, document = random.Random(seed), plain(corpus, 5)
    links = spans(document, diagonal(5))
    start_layer(document, [link._replace(confidence=0.5 + 0.1 * place) for place, link in enumerate(links)])
    edit(document, owner, AcceptSure, confidence=0.55)
    audit = audits.draw(Scope(corpus), 30, owner)
    for _ in range(50):
        user, item = chance.choice([owner, annotator]), chance.choice(sorted(audit.items.all(), key=row_of))
        step = chance.choice(["right", "wrong", "wrong", Merge, Undo, Undo, Undo, Redo, AcceptSure])
        with suppress(InputError):
            if isinstance(step, str):
                give_verdict(item, user, step == "right")
            elif step is Merge and (count := layer_of(document).link_count) > 1:
                first = chance.randrange(count - 1)
                edit(document, user, Merge, first, first + 1)
            elif step is not Merge:
                edit(document, user, step, **({"confidence": 0} if step is AcceptSure else {}))
        gold = {row.sides: row.how for row in tables.rows_of(layer_of(document).links.filter(state=State.ACCEPTED))}
        for each in audit.items.all():
            how = gold.get(row_of(each).sides)
            assert not (each.is_right is False and how)
            assert each.is_right or how != How.AUDIT
