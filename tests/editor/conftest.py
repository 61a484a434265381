import pytest

from alignui.editor.layers import start_layer
from tests.editor.driving import Editor
from tests.editor.helpers import SLIPPED, numbered_document, span_links


@pytest.fixture
def layer(document):
    """Proposals that missed the merge in the second row, and so slipped by one."""
    return start_layer(document, span_links(document, SLIPPED))


@pytest.fixture
def long_layer(corpus):
    """300 numbered pairs. Every fiftieth is doubtful."""
    document = numbered_document(corpus, 300, 300)
    beads = [((n,), (n,), 0.5 if n % 50 == 49 else 0.97) for n in range(300)]
    return start_layer(document, span_links(document, beads))


@pytest.fixture
def editor_of(page_of):
    def open_editor(user, layer, query="", *, switches="realign=0", **options):
        return Editor(page_of(user, **options), user, layer, query, switches)

    return open_editor


@pytest.fixture
def editor(editor_of, owner, layer):
    return editor_of(owner, layer)
