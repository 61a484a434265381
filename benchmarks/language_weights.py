"""Fit the draft translation's weights: `python -m benchmarks.language_weights` rewrites weights.json.

The translators learn from the benchmark's material, and the weights from the one-to-one links of the news sets.
"""

import json
from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from aligners.formats.base import File
from aligners.formats.beads import read_links
from aligners.translation.quality import quality
from aligners.translation.training import TextPair, train_translator
from aligners.translation.translator import WEIGHTS, Translator, kinship
from benchmarks.harness import DATA
from benchmarks.language import material

GRID = {
    "threshold": (0.12, 0.14, 0.16),
}
ORDER = {"fluency": 0.3, "orientation": 0.3, "jump": 0.2}  # chrF hardly depends on them
LONGEST = 1.1  # chrF rewards recall, so drafts that are longer than the references by more than this are penalised


def news(langs: tuple[str, str]) -> list[TextPair]:
    pairs = []
    for gold in sorted((DATA / "sets" / f"{langs[0]}-{langs[1]}-news").glob("*.gold")):
        source, target = (File.at(gold.with_suffix(f".{lang}")).lines() for lang in langs)
        beads = [link.bead for link in read_links(File.at(gold)) if len(link.source) == len(link.target) == 1]
        pairs += [(source[i], target[j]) for (i,), (j,) in beads]
    return pairs


def chances(translator: Translator, pairs: Sequence[TextPair]) -> dict[str, float]:
    """A logistic model of the share of a choice's runs of four letters that the real translation has."""
    rows, labels, weights = [], [], []
    for source, target in pairs:
        for words in translator.clauses(source):
            for _, _, choices in translator.stretches(words):
                for phrase, features in choices:
                    text = f" {' '.join(phrase.target)} "
                    found = [text[start : start + 4] in f" {target} " for start in range(len(text) - 3)]
                    rows += [features, features]
                    labels += [True, False]
                    weights += [found.count(True), found.count(False)]
    names = DictVectorizer(sparse=False)
    model = LogisticRegression(C=0.1, solver="newton-cholesky").fit(names.fit_transform(rows), labels, weights)
    fitted = dict(zip(names.feature_names_, model.coef_[0], strict=True)) | {"bias": model.intercept_[0]}
    return {name: round(float(weight), 3) for name, weight in fitted.items()}


def fit(translator: Translator, pairs: Sequence[TextPair]) -> dict[str, float]:
    sentences, references = zip(*pairs, strict=True)

    def merit(weights: dict[str, float]) -> float:
        translator.weights = weights
        drafts = [translator.translate(sentence) for sentence in sentences]
        score, ratio = quality(drafts, references).chrf, sum(map(len, drafts)) / sum(map(len, references))
        print(*translator.langs, *(weights[name] for name in GRID), f"chrF {score:.2f}, length {ratio:.2f}", flush=True)
        return score - 30 * max(ratio - LONGEST, 0)

    best = chances(translator, pairs) | ORDER | {name: values[0] for name, values in GRID.items()}
    for name, values in GRID.items():
        best = max((best | {name: value} for value in values), key=merit)
    return best


if __name__ == "__main__":
    pairs_of_languages = ("en", "ta"), ("te", "kn")
    fitted = {kinship(langs): fit(train_translator(material(langs)), news(langs)) for langs in pairs_of_languages}
    WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")
