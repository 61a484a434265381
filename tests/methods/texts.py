"""Made-up translations with known links: each word has one translation, which neither looks nor sounds like it."""

from random import Random

from aligners import metrics
from aligners.bitext import Bitext, Example, Sentence

LETTERS = {"en": "bdgl", "es": "mnrs", "fr": "kptv"}


def word(number, lang):
    random = Random(f"{lang}{number}")
    return "".join(random.choice(LETTERS[lang]) + random.choice("aiou") for _ in range(2 + number % 3)) + "x"


def dictionary(langs=("en", "es"), words=600):
    return [(word(number, langs[0]), word(number, langs[1])) for number in range(words)]


def example(size=60, seed=0, *, omit=0.05, merge=0.08):
    """English and Spanish in name only, with a whole French version as the pivot."""
    random, source, target, pivot, gold = Random(seed), [], [], [], []

    def say(numbers, lang):
        return Sentence(" ".join(word(n, lang) if n >= 0 else str(-n) for n in numbers) + ".")

    for _ in range(size):
        numbers = [int(600 ** random.random()) - 1 for _ in range(random.randint(4, 24))]
        numbers += [-random.randint(10, 9999)] * (random.random() < 0.3)
        chance, half = random.random(), len(numbers) // 2
        parts = [] if chance < omit else [numbers[:half], numbers[half:]] if chance < omit + merge else [numbers]
        gold.append(((len(source),), tuple(range(len(target), len(target) + len(parts)))))
        source.append(say(numbers, "en"))
        pivot.append(say(numbers, "fr"))
        target += [say(part, "es") for part in parts]
    return Example(Bitext(source, target, ("en", "es"), pivot=pivot, pivot_lang="fr"), gold)


def displaced(seed, *, decoys=False):
    """Each sentence has a copy twenty places away. That is its translation or, with `decoys`, a false lead."""
    source = [
        Sentence(" ".join(word(1000 * seed + 4 * n + k, "en") + "abcd"[k] * n for k in range(4))) for n in range(40)
    ]
    far = source[20:] + source[:20]
    if not decoys:
        return Example(Bitext(source, far, ("en", "es")), [((n,), ((n + 20) % 40,)) for n in range(40)])
    near = [Sentence(f"{each.text} más") for each in source[:20]]
    return Example(Bitext(source, near + far[20:], ("en", "es")), [((n,), (n,)) for n in range(20)])


def f1(examples, alignments):
    both = zip(examples, alignments, strict=True)
    return metrics.total(metrics.count(each.gold, [link.bead for link in links]) for each, links in both).f1


def write(folder, name, made):
    folder.mkdir(exist_ok=True)
    bitext = made.bitext
    for lang, side in (("en", bitext.source), ("es", bitext.target), ("fr", bitext.pivot)):
        (folder / f"{name}.{lang}").write_text("".join(f"{each.text}\n" for each in side), "utf-8")
    (folder / f"{name}.gold").write_text("".join(f"{list(one)}:{list(other)}\n" for one, other in made.gold), "utf-8")
