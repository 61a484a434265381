"""The sample articles, as examples with gold."""

from dataclasses import replace
from pathlib import Path

from aligners import metrics
from aligners.bitext import Bitext, Example, Sentence
from aligners.formats.base import File
from aligners.formats.beads import read_links
from aligners.running import align_corpus
from aligners.text.sentences import split_text

SAMPLES = Path(__file__).parents[2] / "fixtures" / "samples"


def articles(pair="en-ta"):
    langs, examples = tuple(pair.split("-")), []
    for path in sorted((SAMPLES / pair).glob("*.gold")):
        sides = [split_text(path.with_suffix(f".{lang}").read_text("utf-8"), lang).sentences for lang in langs]
        examples.append(Example(Bitext(*sides, langs), [link.bead for link in read_links(File.at(path))]))
    return examples


def pairs(pair="en-ta"):
    """The texts of every link that has one sentence on each side."""
    return [
        (each.bitext.source[source[0]].text, each.bitext.target[target[0]].text)
        for each in articles(pair)
        for source, target in each.gold
        if len(source) == len(target) == 1
    ]


def bitext(source, target, langs=("en", "ta")):
    return Bitext([Sentence(text) for text in source], [Sentence(text) for text in target], langs)


def links_of(one, *, fixed=(), rejected=(), **options):
    return align_corpus([replace(one, fixed=fixed, rejected=rejected)], **options).alignments[0]


def beads_of(one, **options):
    return [link.bead for link in links_of(one, **options)]


def f1(examples, **options):
    alignments = align_corpus([each.bitext for each in examples], **options).alignments
    both = zip(examples, alignments, strict=True)
    return metrics.total(metrics.count(each.gold, [link.bead for link in links]) for each, links in both).f1
