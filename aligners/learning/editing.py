"""Make documents with known links out of line-parallel text, by editing it as translators and editors do."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from aligners.bitext import Example
from aligners.learning.layout import Unit, laid_out
from aligners.learning.styles import Style

Pair = tuple[str, str]

_SENTENCE_END = re.compile(r"(?:(?<=[^\s.A-Z]{3}[.?!])|(?<=[^\s.A-Z]{2}[.?!][”\"’]))\s+(?=[^a-z])")
_QUOTES = re.compile('["“”«»]')
_CLAUSE_END = re.compile(r"(?<=[,;:])\s+")
_SPACE = re.compile(r"\s+")


class Editor:
    def __init__(self, style: Style, headings: Sequence[Pair], filler: Sequence[Sequence[str]], random: Random) -> None:
        """`filler` is running text of each side's language."""
        self.style, self.filler, self.random = style, filler, random
        self.usual_lengths = [0.0, 0.0]
        self.headings = cycle(random.sample(headings, len(headings))) if headings else None

    def happens(self, rate: float) -> bool:
        return self.random.random() < rate

    def edit(self, lines: Sequence[Pair], langs: tuple[str, str]) -> Example:
        style, units, waiting = self.style, [], list(lines)[::-1]
        self.usual_lengths = [sum(len(line[side]) for line in lines) / max(len(lines), 1) for side in (0, 1)]
        while waiting:
            if self.headings and self.happens(style.headings):
                units.append(self._heading(self.headings))
            while self.headings and self.happens(style.asides):
                units.append(self._aside(self.headings))
            if self.happens(style.repeat):
                share = self.random.choice([1, 1, 0.4, 0.6])
                source, target = self.random.choice([waiting[-1], lines[0]]) if share == 1 else waiting[-1]
                waiting.append((_part(source, share), _part(target, share)))
                if share < 1 and self.happens(0.2):
                    units += self._next_units(waiting, joining=True)
                    continue
            units += self._next_units(waiting)
        for unit in units:
            unit.sides = [
                [self._condensed(text, side) for text in texts] for side, texts in enumerate(self._quoted(unit.sides))
            ]
        for side in (0, 1):
            omitting = False
            for unit in units:
                rate = style.omit[side] * (1 - style.run / 2) * self._slightness(unit.sides[side], side)
                omitting = self.happens(style.run if omitting else rate)
                if omitting and unit.sides[1 - side]:
                    unit.sides[side] = []
        if self.happens(style.gap):
            side, size = self.random.randrange(2), int(len(units) * self.random.uniform(0.1, 0.6))
            start = self.random.choice([0, len(units) - size, self.random.randint(0, len(units) - size)])
            is_excerpt = self.happens(0.25)
            for unit in units[:start] + units[start + size // 2 + 1 :] if is_excerpt else units[start : start + size]:
                unit.sides[side] = []
        return laid_out(units, langs, style, self.random)

    def _slightness(self, texts: list[str], side: int) -> float:
        """Translators join and drop short sentences sooner than long ones."""
        return float(min((self.usual_lengths[side] + 10) / (sum(map(len, texts)) + 10), 3) ** self.style.economy)

    def _aside(self, pairs: Iterator[Pair]) -> Unit:
        """A caption, byline or title that matches no other by its words. Two in the same place of a translation
        still belong together, for titles are freely rendered; in comparable articles they do not."""
        sides = [[self._label([next(pairs)[side]], side, self.random.randint(0, 5))] for side in (0, 1)]
        if self.happens(0.6):
            sides[self.random.randrange(2)] = []
        return Unit(sides, linked=not self.style.overlap)

    def _label(self, words: list[str], side: int, others: int) -> str:
        return " ".join(words + self.random.choices(self.filler[side], k=others)).capitalize()

    def _heading(self, unused: Iterator[Pair]) -> Unit:
        """Of a word or a few. In comparable articles, two headings may have only one in common, or none."""
        random = self.random
        pairs = list(islice(unused, random.choice([1, 1, 1, 2, 3])))
        sides = [[self._label([pair[side] for pair in pairs], side, 0)] for side in (0, 1)]
        linked = not self.happens(self.style.overlap / 2)
        for own in [] if linked else random.sample([0, 1], random.randint(1, 2)):
            first, others = (pairs[0], random.randint(1, 3)) if self.happens(0.5) else (next(unused), 0)
            sides[own] = [self._label([first[own]], own, others)]
        return Unit(sides, linked, "heading")

    def _next_units(self, waiting: list[Pair], joining: bool = False) -> list[Unit]:
        style, random, line = self.style, self.random, waiting.pop()
        side = random.randrange(2)

        def unit(own: list[str], other: list[str], linked: bool = True) -> list[Unit]:
            own = [self._reworded(text, side, random.uniform(0, 2 * style.reword)) for text in own]
            return [Unit([other, own] if side else [own, other], linked)]

        own, other = (_SENTENCE_END.split(line[n]) for n in (side, 1 - side))
        slightness = max(self._slightness([each[side]], side) for each in [line, *waiting[-1:]])
        if waiting and (joining or self.happens(2 * style.join[side] * slightness)):
            group = [line] + [waiting.pop() for _ in range(min(random.choice([1] * 12 + [2] * 3 + [3]), len(waiting)))]
            return unit([self._joined([each[side] for each in group])], [each[1 - side] for each in group])
        if len(own) == len(other) > 1 and self.happens(style.split_both) and _are_level(own, other):
            return [each for first, second in zip(own, other, strict=True) for each in unit([first], [second])]
        if min(len(own), len(other)) == 1 < max(len(own), len(other)) <= 4 and self.happens(style.split):
            return unit(own, other)
        if self.happens(2 * style.cut[side]) and len(other) == 1:
            if self.happens(style.exclaim):
                return unit(self._exclaimed(line[side]), other)
            return unit(self._cut(line[side], random.choice([2, 2, 2, 3, 3, 4])), other)
        halves = self._cut(line[side], 2)
        if waiting and len(halves) == 2 and self.happens(1.5 * style.cross):
            second = waiting.pop()
            crossed = [halves[0], self._joined([halves[1], second[side]])]
            return unit(crossed, [line[1 - side], *self._cut(second[1 - side], random.choice([1, 1, 2]))])
        if waiting and self.happens(style.overlap):
            return unit([self._retold(line[side], waiting.pop()[side], side)], [line[1 - side]], linked=False)
        if len(halves) == 2 and min(map(len, halves)) < 0.4 * len(line[side]) and self.happens(2 * style.shorten):
            return unit([max(halves, key=len)], [line[1 - side]])
        return unit([line[side]], [line[1 - side]])

    def _joined(self, texts: list[str]) -> str:
        return "".join(text.rstrip(".") + self.random.choice(self.style.joiners) for text in texts[:-1]) + texts[-1]

    def _quoted(self, sides: list[list[str]]) -> list[list[str]]:
        """One side may do without quotation marks."""
        return [
            [_QUOTES.sub("", text).strip() or text for text in texts] if side == self.style.unquoted else texts
            for side, texts in enumerate(sides)
        ]

    def _condensed(self, text: str, side: int) -> str:
        """A translator who abridges leaves out a few words here and there."""
        words = text.split()
        if len(words) < 6 or not self.happens(self.style.condense[side]):
            return text
        wanted = len(words) * self.random.uniform(0.45, 0.9)
        while len(words) > wanted:
            start = self.random.randrange(len(words) - 1)
            del words[start : min(start + self.random.randint(1, len(words) // 5 + 1), len(words) - 1)]
        return " ".join(words)

    def _exclaimed(self, text: str) -> list[str]:
        """As in dialogue: “Oh!”, or “he said.”, is a sentence on one side only."""
        words, size = text.split(), self.random.randint(1, 3)
        if len(words) < size + 3:
            return [text]
        place = self.random.choice([size, size, len(words) - size])
        first, rest = " ".join(words[:place]).rstrip(",;:") + self.random.choice("!!?."), " ".join(words[place:])
        return [first, _capitalised(rest) if self.happens(0.5) else rest]

    def _cut(self, text: str, parts: int) -> list[str]:
        ends = _SPACE if self.happens(0.15) else _CLAUSE_END
        places = [match.end() for match in ends.finditer(text) if 8 < match.end() < len(text) - 8]
        places = sorted(self.random.sample(places, min(parts - 1, len(places))))
        clauses = [text[start:end].strip() for start, end in zip([0, *places], [*places, len(text)], strict=True)]
        for place in range(1, len(clauses)):
            if self.happens(0.8):
                clauses[place - 1 : place + 1] = clauses[place - 1].rstrip(",;:.") + ".", _capitalised(clauses[place])
        return clauses

    def _retold(self, text: str, other: str, side: int) -> str:
        """A sentence of a comparable article says some of the same things, and some of its own."""
        random = self.random
        if self.happens(0.35):
            return self._reworded(text, side, random.uniform(0.25, 0.6))
        shared = random.choice([text, _part(text, random.uniform(0.3, 0.7)), *self._cut(text, 2)])
        own = _part(other, random.uniform(0.5 if shared == text else 0.2, 1))
        if shared != text and len(shared) < 0.6 * len(text) and self.happens(0.3):
            return shared
        return self._joined(random.sample([self._reworded(shared, side, random.uniform(0, 0.2)), own], 2))

    def _reworded(self, text: str, side: int, rate: float) -> str:
        """A free translation uses words that no lexicon would connect with the original's."""
        words = text.split()
        if not rate or len(words) < 4:
            return text
        return " ".join(
            self.random.choice(self.filler[side]) if word[-1] not in '.,;:?!"”' and self.happens(rate) else word
            for word in words
        )


def in_short_sentences(lines: Sequence[Pair], random: Random) -> list[Pair]:
    """As in dialogue or a story for children, where each sentence has little evidence of its own."""
    short: list[Pair] = []
    for line in lines:
        source, target = (
            [part for each in _SENTENCE_END.split(text) for part in _CLAUSE_END.split(each)] for text in line
        )
        if len(source) == len(target) > 1 and _are_level(source, target):
            short += zip(source, target, strict=True)
        else:
            share = min(random.randint(4, 10) / len(line[0].split()), 1)
            short.append((_part(line[0], share), _part(line[1], share)))
    return [(source.rstrip(",;:.") + ".", target.rstrip(",;:.") + ".") for source, target in short]


def _are_level(first: list[str], second: list[str]) -> bool:
    """Whether two lines seem to break into sentences at the same places."""
    totals = sum(map(len, first)), sum(map(len, second))
    return all(abs(len(a) / totals[0] - len(b) / totals[1]) < 0.12 for a, b in zip(first, second, strict=True))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _part(text: str, share: float) -> str:
    words = text.split()
    return " ".join(words[: max(int(len(words) * share), 1)])
