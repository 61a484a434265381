"""Lay edited sentences out as two documents, with their moves, paragraphs and gold links."""

from dataclasses import dataclass
from random import Random

from aligners.bitext import Bead, Bitext, Example, Kind, Sentence
from aligners.learning.styles import Style


@dataclass
class Unit:
    """Sentences that stay together. If they are not `linked`, they are only about the same thing."""

    sides: list[list[str]]
    linked: bool = True
    kind: Kind = "text"


def laid_out(units: list[Unit], langs: tuple[str, str], style: Style, random: Random) -> Example:
    orders = [list(range(len(units))), list(range(len(units)))]
    for _ in range(sum(random.random() < style.move for _ in units)):
        order, start, size = random.choice(orders), random.randrange(len(units)), random.randint(1, style.block)
        block, order[start : start + size] = order[start : start + size], []
        place = max(start + random.choice([-1, 1]) * random.randint(1, style.reach), 0)
        order[place:place] = block
    opens = [random.random() < 0.3 for _ in units]
    texts: list[list[Sentence]] = [[], []]
    numbers: list[list[list[int]]] = [[[], []] for _ in units]
    for side, sentences in enumerate(texts):
        paragraph, pending = 0, False
        for place in orders[side]:
            unit = units[place]
            pending |= opens[place] or unit.kind == "heading"
            for text in unit.sides[side]:
                paragraph += bool(style.paragraphs) and (
                    pending if random.random() < style.paragraphs else random.random() < 0.3
                )
                pending = unit.kind == "heading"
                numbers[place][side].append(len(sentences))
                sentences.append(
                    Sentence(text, paragraph=paragraph, kind=unit.kind if style.paragraphs > 0.8 else "text")
                )
    gold: list[Bead] = []
    for unit, (source, target) in zip(units, numbers, strict=True):
        if unit.linked and source and target:
            gold.append((tuple(source), tuple(target)))
        else:
            gold += [((i,), ()) for i in source] + [((), (j,)) for j in target]
    return Example(Bitext(texts[0], texts[1], langs), gold)
