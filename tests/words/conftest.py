import pytest

from alignui.corpora.documents import create_corpus
from alignui.corpora.models import Role
from tests.words.helpers import make_layer
from tests.words.texts import ENGLISH, TAMIL


@pytest.fixture
def corpus(owner):
    corpus = create_corpus(owner, "Village", "en", "ta")
    corpus.role = Role.OWNER
    return corpus


@pytest.fixture
def layer(corpus, owner):
    """Every fifth pair, so that each word is there several times."""
    return make_layer(corpus, ENGLISH[::5], TAMIL[::5], accepted_by=owner)
