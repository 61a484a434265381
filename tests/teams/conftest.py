import pytest

from alignui.corpora.models import Role
from alignui.editor.layers import start_layer
from alignui.teams.assignments import assign
from alignui.teams.status import hand_in
from tests.conftest import person
from tests.factories import GOLD
from tests.teams.helpers import align, span_links


@pytest.fixture
def colleague(corpus):
    return person("colleague", corpus, Role.ANNOTATOR)


@pytest.fixture
def gold(document):
    return start_layer(document, span_links(document, GOLD))


@pytest.fixture
def layers(corpus, document, gold, owner, annotator, colleague):
    """The annotator's and the colleague's own."""
    assign(corpus, [document], [annotator, colleague], by=owner, independent=True, proposals=False)
    return annotator.layers.get(), colleague.layers.get()


@pytest.fixture
def handed_in(document, layers):
    """Has each of the two make these links, and hand in."""

    def both(first, second):
        for layer, beads in zip(layers, (first, second), strict=True):
            align(layer, layer.owner, beads)
            hand_in(document, layer.owner)

    return both


@pytest.fixture
def judge(client_of, reviewer):
    return client_of(reviewer)
