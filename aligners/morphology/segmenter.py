"""Morfessor Baseline (Creutz and Lagus 2002): pieces of words, learnt without labels, for what the rules miss."""

import random
from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from aligners.text.stems import LONGEST_WORD
from aligners.text.transliteration import romanise, script_of, to_script

MOST_WORDS = 6000  # Morfessor takes about a millisecond a word in each pass
PASSES = 2
SHORTEST_PIECE = 2
_ONE_SOUND = "a[iu]|.ʰ|:."


class Segmenter:
    def __init__(self, pieces: Mapping[str, int]) -> None:
        self.pieces = pieces
        self.segment = lru_cache(maxsize=50_000)(self._segment)

    @classmethod
    def train(cls, counts: Counter[str]) -> "Segmenter":
        words = [romanise(word) for word, _ in counts.most_common(MOST_WORDS) if len(word) <= LONGEST_WORD]
        model = _morfessor()
        model.load_data((1, word) for word in words if word and not any(map(str.isdigit, word)))
        if model.get_compounds():
            state = random.getstate()
            random.seed(0)  # Morfessor shuffles with the shared generator
            model.train_batch(max_epochs=PASSES)
            random.setstate(state)
        return cls(dict(model.get_constructions()))

    @cached_property
    def _model(self) -> Any:
        model = _morfessor()
        model.load_data((count, piece) for piece, count in self.pieces.items())
        return model

    def _segment(self, key: str) -> tuple[str, ...]:
        """The pieces of a match key; the word itself when it does not fall into known ones."""
        script, spoken = script_of(key), romanise(key)
        if (
            not self.pieces
            or not 0 < len(key) <= LONGEST_WORD
            or (to_script(spoken, script) if script else spoken) != key
        ):
            return (key,)
        pieces, _ = self._model.viterbi_segment(spoken, addcount=0)
        if len(pieces[0]) <= SHORTEST_PIECE or any(len(piece) < SHORTEST_PIECE for piece in pieces[:-1]):
            return (key,)
        return tuple(to_script(piece, script) if script else piece for piece in pieces)


def _morfessor() -> Any:
    import morfessor

    morfessor.utils.show_progress_bar = False
    return morfessor.BaselineModel(nosplit_re=_ONE_SOUND)
