"""Parameters that several methods have."""

from aligners.methods.base import Parameter

STEMS = Parameter("stems", True, "Match words by their stems, where the language has rules for them.")
LEARN = Parameter("learn", True, "Add words learnt from the texts to your dictionary. With none, one is always learnt.")


def sure(default: float) -> Parameter:
    return Parameter("sure", default, "How sure a link must be for word translations to be learnt from it.", 0.3, 1)


def threshold(default: float) -> Parameter:
    return Parameter("threshold", default, "How sure a pair must be to be linked.", 0.05, 0.95)
