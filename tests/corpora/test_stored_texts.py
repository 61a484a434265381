import pytest

from aligners.bitext import Sentence, SplitText
from aligners.errors import InputError
from aligners.text.sentences import split_text
from alignui.corpora.documents import create_document
from alignui.corpora.models import Document, Side
from alignui.corpora.texts import CHUNK, read_texts, read_window
from tests.factories import KANNADA, TELUGU

LONG = split_text("😀 " + "\n\n".join(TELUGU * 60), "te")
SHORT = split_text(KANNADA[0], "kn")


def test_a_text_comes_back_exactly(corpus):
    texts = read_texts(create_document(corpus, "Long", LONG, SHORT))
    assert texts == {Side.SOURCE: LONG, Side.TARGET: SHORT}


def test_a_window_may_cross_chunks(corpus):
    document = create_document(corpus, "Long", LONG, SHORT)
    for start, end in [(0, 5), (CHUNK - 1, CHUNK), (CHUNK - 3, 2 * CHUNK + 3), (CHUNK, 10 * CHUNK)]:
        assert read_window(document.pk, Side.SOURCE, start, end) == LONG.content[start:end]


@pytest.mark.parametrize(
    ("target", "cause"),
    [(SplitText(" ", []), "Kannada side of “Bad” is empty"), (SplitText("a\0", [Sentence("a\0", 0, 2)]), "binary")],
)
def test_a_bad_side_is_named_and_nothing_is_stored(corpus, target, cause):
    with pytest.raises(InputError, match=cause):
        create_document(corpus, "Bad", LONG, target)
    assert not Document.objects.exists()
