"""The made-up corpora that the shipped weights are fitted on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, permutations, product
from random import Random
from typing import NamedTuple

from aligners.bitext import Bead, Example
from aligners.learning.editing import Editor, Pair, in_short_sentences
from aligners.learning.parallel import Line, Parallel
from aligners.learning.styles import Style, kinship
from aligners.text.languages import get_language
from aligners.text.words import words

KINDS = {"faithful": 5.5, "free": 3, "loose": 4, "comparable": 2.2}
CORPUS_LINES = (1, 2, 4, 8, 15, 15, 30, 30, 60, 60, 60, 100, 100, 150, 150, 150, 200, 300, 300, 300, 500, 700, 2000)
SHORT_EVERY, MISPAIRED_EVERY = 8, 3  # corpora


class Drill(NamedTuple):
    examples: list[Example]
    taught: list[Pair]  # accepted links from other documents
    half: int  # of the parallel text that it is made from
    kind: str


def drills(
    texts: Sequence[Parallel], sentences: int, seed: int, teaching: float = 0.1, pool: int | None = None
) -> Iterator[Drill]:
    """About this many sentences in all. `teaching` is the share of corpora that come with accepted links. With a
    `pool`, only so many lines of each half of each text are used, over and over."""
    seeds, headings = Random(seed), {}
    for made in count():
        if sentences <= 0:
            return
        random = Random(seeds.random())
        number = random.choices(range(len(texts)), [len(text.lines) ** 0.4 * len(text.langs) for text in texts])[0]
        text, half = texts[number], random.randrange(2)
        source, target = langs = _pair_of(text.langs, random)
        if (number, langs) not in headings:
            headings[number, langs] = _word_pairs([(line[source], line[target]) for line in _spread(text.lines)])
        kind = random.choices(list(KINDS), list(KINDS.values()))[0]
        usable = text.half(half).thinned(pool)
        documents = _documents(usable, random, longer=kind == "comparable")
        sample = random.choices([line for document in documents for line in document], k=20) + text.lines[::50]
        filler = [[word for line in sample for word in words(line[lang])] for lang in langs]
        style, examples = Style.drawn(random, kind), []
        is_mixed = random.random() < 0.15
        for document in documents:
            if is_mixed:
                style = Style.drawn(random, random.choice(list(KINDS)))
            elif kind == "comparable":  # one article is half translated, and the next only shares its subject
                style = replace(style, **kinship(random))
            editor = Editor(style, headings[number, langs], filler, random)
            lines = [(line[source], line[target]) for line in document]
            if (made + 1) % SHORT_EVERY == 0 and not style.overlap:  # short and comparable, nothing could be told
                lines = in_short_sentences(lines, random)
            elif style.dialogue:
                lines = _with_dialogue(lines, style.dialogue, random)
            examples.append(editor.edit(lines, langs))
        examples = [each for each in examples if each.bitext.source and each.bitext.target]
        sources = [each for each in texts if {*langs} <= {*each.langs}]
        others = [
            line
            for each in random.sample(sources, random.randint(1, len(sources)))
            for line in each.half(1 - half).lines
        ]
        size = min(random.choice([100, 300, 1000, 3000]), len(others)) * (random.random() < teaching)
        taught = [(line[source], line[target]) for line in random.sample(others, size)]
        sentences -= sum(len(each.bitext.source) + len(each.bitext.target) for each in examples)
        if made % MISPAIRED_EVERY == 0:
            mispaired = _mispaired(usable.lines, langs, random)
            if random.random() < 0.3:
                examples.append(mispaired)
            else:
                yield Drill([mispaired], [], half, "mispaired")
        if examples:
            yield Drill(examples, taught, half, kind)


def _with_dialogue(lines: list[Pair], rate: float, random: Random) -> list[Pair]:
    return [
        each for line in lines for each in (in_short_sentences([line], random) if random.random() < rate else [line])
    ]


def _mispaired(lines: Sequence[Line], langs: tuple[str, str], random: Random) -> Example:
    """The wrong two files, which may well look alike in their lengths and paragraphs."""
    (source, target), size, tries = langs, random.randint(5, 30), random.choice([1, 3, 8])
    start = random.randrange(len(lines))
    own = lines[start : start + size]
    others = [line for line in lines if line not in own] or [{target: "…"}]
    pairs = []
    for line in own:
        strangers = [each[target] for each in random.choices(others, k=tries)]
        pairs.append((line[source], min(strangers, key=lambda text: abs(len(text) - len(line[target])))))
    if random.random() < 0.25:
        pairs = in_short_sentences(pairs, random)
    style = Style(omit=(0.02, 0.02), split=0, paragraphs=random.choice([0, 0.9, 1, 1]))
    bitext = Editor(style, [], [], random).edit(pairs, langs).bitext
    alone: list[Bead] = [((n,), ()) for n in range(len(bitext.source))]
    return Example(bitext, alone + [((), (n,)) for n in range(len(bitext.target))])


def _pair_of(langs: list[str], random: Random) -> tuple[str, str]:
    """Languages of one script match far more easily. They are few in the text, and common among users."""
    pairs = list(permutations(langs, 2))
    return random.choices(pairs, [6 if get_language(a).script == get_language(b).script else 1 for a, b in pairs])[0]


def _documents(text: Parallel, random: Random, longer: bool) -> list[list[Line]]:
    """Neighbouring documents, with short ones run together."""
    wanted, least = random.choice(CORPUS_LINES), random.choice([25, 50, 100] if longer else [1, 8, 8, 20, 20, 60, 250])
    start = random.randrange(len(text.documents))
    documents: list[list[Line]] = [[]]
    for document in text.documents[start:] + text.documents[:start]:
        if len(documents[-1]) >= least:
            documents.append([])
        documents[-1] += document[:wanted]
        wanted -= len(document)
        if wanted <= 0:
            break
    return documents


def _spread(lines: list[Line]) -> list[Line]:
    """In neighbouring lines, words come together that are only about the same thing."""
    return lines[:: len(lines) // 1500 + 1]


def _word_pairs(lines: Sequence[Pair]) -> list[Pair]:
    """Words that nearly always come together. They serve as headings, of which the text has none."""
    sets = [[sorted(set(words(text))) for text in line] for line in lines]
    counts = [Counter(word for line in sets for word in line[side]) for side in (0, 1)]
    usable = [
        [[word for word in line[side] if 3 <= counts[side][word] <= 40 and len(word) > 3] for side in (0, 1)]
        for line in sets
    ]
    together = Counter(pair for line in usable for pair in product(*line))
    dice = {(a, b): 2 * times / (counts[0][a] + counts[1][b]) for (a, b), times in together.items() if times >= 3}
    rivals = Counter(word for pair, share in dice.items() if share > 0.5 for word in enumerate(pair))
    return [pair for pair, share in dice.items() if share > 0.6 and all(rivals[word] == 1 for word in enumerate(pair))]
