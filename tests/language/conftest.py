from itertools import product

import pytest

from alignui.corpora.spans import SpanLink
from alignui.corpora.texts import read_texts
from alignui.editor.layers import start_layer
from alignui.editor.models import How
from alignui.language.training import train
from tests.factories import make_document

# Model-written pieces, which combine into sentences.
PEOPLE = [("రాముడు", "ರಾಮನು"), ("కృష్ణుడు", "ಕೃಷ್ಣನು"), ("రైతు", "ರೈತನು"), ("తమ్ముడు", "ತಮ್ಮನು")]
PLACES = [("హైదరాబాద్‌లో", "ಹೈದರಾಬಾದ್‌ನಲ್ಲಿ"), ("ఇంట్లో", "ಮನೆಯಲ್ಲಿ"), ("బడిలో", "ಶಾಲೆಯಲ್ಲಿ"), ("అడవిలో", "ಕಾಡಿನಲ್ಲಿ")]
DEEDS = [("పుస్తకం చదివాడు", "ಪುಸ್ತಕ ಓದಿದನು"), ("పాట పాడాడు", "ಹಾಡು ಹಾಡಿದನು"), ("పండు తిన్నాడు", "ಹಣ್ಣು ತಿಂದನು")]
PAIRS = [tuple(" ".join(side) + "." for side in zip(*parts, strict=True)) for parts in product(PEOPLE, PLACES, DEEDS)]


def gold_layer(corpus, user, pairs, title="Days"):
    document = make_document(corpus, *zip(*pairs, strict=True), title=title)
    source, target = (read_texts(document)[side].sentences for side in (0, 1))
    links = [
        SpanLink(((one.start, one.end),), ((other.start, other.end),))
        for one, other in zip(source, target, strict=True)
    ]
    return start_layer(document, links, accepted_by=user, how=How.IMPORT)


@pytest.fixture
def pairs():
    return PAIRS


@pytest.fixture
def add_gold(corpus, owner):
    return lambda pairs, title="Days": gold_layer(corpus, owner, pairs, title)


@pytest.fixture
def layer(add_gold):
    return add_gold(PAIRS)


@pytest.fixture
def trained(corpus, layer):
    return train(corpus)
