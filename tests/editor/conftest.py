import pytest

from alignui.editor.layers import start_layer
from tests.editor.helpers import SLIPPED, span_links


@pytest.fixture
def layer(document):
    """Proposals that missed the merge in the second row, and so slipped by one."""
    return start_layer(document, span_links(document, SLIPPED))
