"""Choose the decoder's weights: `python -m benchmarks.language_weights` climbs chrF on a part of flores-dev."""

from dataclasses import replace

from aligners.translation.quality import quality
from aligners.translation.training import train_translator
from aligners.translation.translator import Weights
from benchmarks.language import material, table

LEARNT, HELD_OUT = slice(600), slice(610, None, 2)
LONGEST = 1.05  # chrF rewards recall, so drafts that are longer than the references by more than this are penalised
SMALL = {"backward", "stems_forward", "stems_backward", "letters", "surplus", "fluency", "orientation", "jump"}


def main() -> None:
    tasks = []
    for langs in ("en", "ta"), ("te", "kn"):
        rest, dev = material(langs, ("bible", "news")), table("parallel/flores-dev.tsv", langs)
        tasks.append((train_translator(replace(rest, pairs=[*rest.pairs, *dev[LEARNT]])), dev[HELD_OUT]))

    def merit(weights: Weights) -> float:
        total = 0.0
        for translator, pairs in tasks:
            translator.weights = weights
            drafts, references = [translator.translate(text) for text, _ in pairs], [text for _, text in pairs]
            excess = sum(map(len, drafts)) / sum(map(len, references)) - LONGEST
            total += quality(drafts, references).chrf - 30 * max(excess, 0)
        return total / len(tasks)

    best, weights = merit(Weights()), Weights()
    for scale in (1, 0.5):
        for name in Weights._fields[1:]:
            for step in (scale * sign * (0.15 if name in SMALL else 1) for sign in (1, -1)):
                before = best
                while (
                    tried := merit(rival := weights._replace(**{name: getattr(weights, name) + step}))
                ) > best + 0.02:
                    best, weights = tried, rival
                if best > before:
                    print(
                        f"{best:.2f}", {name: round(value, 2) for name, value in weights._asdict().items()}, flush=True
                    )
                    break


if __name__ == "__main__":
    main()
