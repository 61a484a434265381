"""Make what `svm`, `maxent` and `case-marker` are shipped with, from line-parallel text.

ALIGNUI_VECTORS=untuned.npz python -m aligners.learning.classic_weights news.tsv bible.tsv flores-dev.tsv
"""

import json
import sys
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from aligners.bitext import Bitext, Example, Sentence
from aligners.evidence import case_markers
from aligners.evidence.vectors import table_for
from aligners.learning import linear
from aligners.learning.drills import drills
from aligners.learning.parallel import Parallel, read_parallel
from aligners.methods import maxent, svm
from aligners.methods.base import Resources
from aligners.morphology.markers import MARKED_LANGUAGES

SENTENCES = 120_000
MARKER_LINES = 2500  # of each file, so that the largest does not decide alone
# Line-parallel text has no markup, so these are set by judgement. Retraining on articles that have it moves them.
MARKUP = {"shared link targets": 2.0, "both captions": 0.7, "both lists": 0.3}
# Made-up headings are too unlike real ones to learn these from.
HEADINGS = {"both headings": 0.7, "different kinds": -1.0}


def marker_counts(texts: Sequence[Parallel]) -> dict[str, case_markers.Counts]:
    counts = {}
    for langs in combinations(sorted(MARKED_LANGUAGES), 2):
        usable = [text.lines for text in texts if {*langs} <= {*text.langs}]
        lines = [line for own in usable for line in own[:: len(own) // MARKER_LINES + 1]]
        source, target = ([Sentence(line[lang]) for line in lines] for lang in langs)
        example = Example(Bitext(source, target, langs), [((n,), (n,)) for n in range(len(lines))])
        counts["-".join(langs)], counts["-".join(langs[::-1])] = case_markers.count_correspondences([example])
    return counts


def classifiers(texts: Sequence[Parallel]) -> dict[str, dict[str, linear.Weights]]:
    made = list(drills(texts, SENTENCES, seed=0, teaching=0))
    lessons = [svm.lesson(each.examples, Resources()) for each in made]
    mining: dict[str, linear.Weights] = {}
    for table in (None, table_for([lang for text in texts for lang in text.langs])):
        corpora = [each.examples for each in made if each.kind in ("comparable", "loose")]
        mining |= maxent.fit(corpora, Resources(), table, dict.fromkeys(maxent.classifiers(table), MARKUP))
    mining = {name: weights | HEADINGS for name, weights in mining.items()}
    return {"svm": {"links": linear.fit(lessons, linear.squared_hinge, {}, pull=10)}, "maxent": mining}


if __name__ == "__main__":
    parallel = read_parallel(map(Path, sys.argv[1:]))
    for path, make in ((case_markers.SHIPPED, marker_counts), (linear.SHIPPED, classifiers)):
        path.write_text(json.dumps(make(parallel), ensure_ascii=False, indent=0, sort_keys=True) + "\n", "utf-8")
