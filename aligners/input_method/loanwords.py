"""Find English words and names in translations, and learn which sounds each of their letters becomes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from aligners.text.sounds import sound_keys

Pair = tuple[str, str]  # Latin letters, and the sounds of the same word in an Indic script
Chances = Mapping[str, float]  # of a graphone: a letter followed by the sounds that it becomes

LONGEST = 2  # sounds for one letter
ROUNDS = 5
LEAST_ODDS = 0.25  # for each sound, that it comes from the letters and not by chance


def similar_words(english: Sequence[str], indic: Sequence[str]) -> Iterator[tuple[str, str, bool]]:
    """Words of a sentence and its translation that may be the same word, and whether all their consonants agree."""
    by_start = defaultdict(list)
    for word, key in zip(indic, sound_keys(list(indic)), strict=True):
        by_start[key[:1]].append((word, key))
    least = 1 if len(english) <= 2 else 3  # in a whole sentence, short words agree by chance
    for letters, own in zip(english, sound_keys(list(english)), strict=True):
        for word, key in by_start[own[:1]] if len(own) >= least and len(letters) > 2 else []:
            if key == own or (least == 1 and abs(len(key) - len(own)) <= 1):
                yield letters, word, key == own


def _edges(letters: str, sounds: str) -> list[tuple[int, int, str]]:
    """The steps through the grid of letters and sounds, in order: from a cell, to a cell, by a graphone."""
    width = len(sounds) + 1
    return [
        (row * width + start, (row + 1) * width + end, letter + sounds[start:end])
        for row, letter in enumerate(letters)
        for start in range(max(0, len(sounds) - LONGEST * (len(letters) - row)), min(LONGEST * row + 1, width))
        for end in range(start, min(start + LONGEST + 1, width))
    ]


def learn_chances(pairs: Sequence[Pair]) -> Chances:
    """The chance of each graphone given its letter, by expectation maximisation."""
    chances: Chances = defaultdict(lambda: 0.1)
    for _ in range(ROUNDS):
        counts: dict[str, float] = defaultdict(float)
        for letters, sounds in pairs:
            edges = [(*edge, chances[edge[2]]) for edge in _edges(letters, sounds)]
            cells = (len(letters) + 1) * (len(sounds) + 1)
            forward, backward = [1.0] + [0.0] * (cells - 1), [0.0] * (cells - 1) + [1.0]
            for source, target, _, chance in edges:
                forward[target] += forward[source] * chance
            for source, target, graphone, chance in reversed(edges) if forward[-1] else []:
                backward[source] += chance * backward[target]
                counts[graphone] += forward[source] * chance * backward[target] / forward[-1]
        totals: dict[str, float] = defaultdict(float)
        for graphone, count in counts.items():
            totals[graphone[0]] += count
        chances = defaultdict(float, {graphone: count / totals[graphone[0]] for graphone, count in counts.items()})
    return chances


def align(pairs: Sequence[Pair], chances: Chances) -> Iterable[list[str]]:
    """The graphones of each pair that is one word in two scripts, and not a translation."""
    counts = Counter("".join(sounds for _, sounds in pairs))
    by_chance = {sound: math.log10(count / counts.total()) for sound, count in counts.items()}
    for letters, sounds in pairs:
        best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
        for source, target, graphone in _edges(letters, sounds):
            if source in best and chances[graphone] > 2e-4:
                score = best[source][0] + math.log10(chances[graphone])
                if target not in best or score > best[target][0]:
                    best[target] = score, [*best[source][1], graphone]
        score, graphones = best.get((len(letters) + 1) * (len(sounds) + 1) - 1, (-math.inf, []))
        if score - sum(map(by_chance.__getitem__, sounds)) > LEAST_ODDS * len(sounds):
            yield graphones
