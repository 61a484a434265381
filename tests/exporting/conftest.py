import pytest

from tests.exporting.helpers import layer_with
from tests.factories import GOLD


@pytest.fixture
def gold(document, owner):
    """The document's layer, with every link accepted."""
    return layer_with(document, GOLD, owner)
