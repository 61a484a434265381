"""Small documents for tests. The sentences are model-written."""

from aligners.text.sentences import split_text
from alignui.corpora.documents import create_document

TELUGU = [
    "రాము 1998 లో హైదరాబాద్‌లో పుట్టాడు.",
    "అతని తండ్రి ఒక పాఠశాలలో ఉపాధ్యాయుడు.",
    "తల్లి ఆసుపత్రిలో పని చేస్తుంది.",
    "రాముకు సంగీతం అంటే చాలా ఇష్టం.",
    "అతను ప్రతి రోజు 2 గంటలు వీణ వాయిస్తాడు.",
    "ఇప్పుడు అతను బెంగళూరులో ఉంటున్నాడు.",
]
KANNADA = [
    "ರಾಮು 1998 ರಲ್ಲಿ ಹೈದರಾಬಾದ್‌ನಲ್ಲಿ ಹುಟ್ಟಿದನು.",
    "ಅವನ ತಂದೆ ಒಂದು ಶಾಲೆಯಲ್ಲಿ ಉಪಾಧ್ಯಾಯರು, ತಾಯಿ ಆಸ್ಪತ್ರೆಯಲ್ಲಿ ಕೆಲಸ ಮಾಡುತ್ತಾರೆ.",
    "ರಾಮುವಿಗೆ ಸಂಗೀತ ಎಂದರೆ ತುಂಬಾ ಇಷ್ಟ.",
    "ಅವನು ಪ್ರತಿ ದಿನ 2 ಗಂಟೆ ವೀಣೆ ನುಡಿಸುತ್ತಾನೆ.",
    "ಈಗ ಅವನು ಬೆಂಗಳೂರಿನಲ್ಲಿ ವಾಸಿಸುತ್ತಿದ್ದಾನೆ.",
]
GOLD = [((0,), (0,)), ((1, 2), (1,)), ((3,), (2,)), ((4,), (3,)), ((5,), (4,))]


def make_document(corpus, source=TELUGU, target=KANNADA, title="Ramu", **details):
    """A stored document, a line to each sentence, not yet aligned."""
    sides = zip((source, target), corpus.langs, strict=True)
    texts = [split_text("\n".join(lines), lang, presplit=True) for lines, lang in sides]
    return create_document(corpus, title, *texts, **details)
