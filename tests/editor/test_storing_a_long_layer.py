from datetime import timedelta

import pytest
from django.utils import timezone

from alignui.editor import layers, tables
from alignui.editor.access import get_layer, layers_of
from alignui.editor.models import Layer, Link
from tests.factories import KANNADA, TELUGU, make_document


def test_one_that_is_cut_short_is_never_seen_and_later_cleared_away(corpus, owner, monkeypatch):
    document = make_document(corpus, TELUGU * 200, KANNADA * 200)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(tables, "insert_sentences", lambda *_: 1 / 0)
        layers.start_layer(document)
    assert Link.objects.exists() and not layers_of(owner)

    whole = layers.start_layer(document)
    assert get_layer(owner, whole.pk).is_gold
    Layer.objects.update(changed_at=timezone.now() - timedelta(days=1))
    layers.purge_unfinished()
    assert (Layer.objects.get(), Link.objects.count(), whole.sentences.count()) == (whole, 1200, 2200)
