import pytest
from django.conf import settings

from aligners.formats import beads
from aligners.formats.base import File
from aligners.text.sentences import split_text
from alignui.corpora.listing import corpora_with_progress
from alignui.corpora.samples import install_samples
from alignui.runs.jobs.running import run_waiting
from alignui.runs.models import Run

GOLD_FILES = sorted((settings.ASSETS / "fixtures" / "samples").glob("*/*.gold"))


@pytest.mark.parametrize("path", GOLD_FILES, ids=lambda path: path.stem)
def test_sample_gold_links_every_sentence_once(path):
    links = beads.read_links(File.at(path))
    for side, lang in enumerate(path.parent.name.split("-")):
        text = split_text(path.with_suffix(f".{lang}").read_text("utf-8"), lang)
        assert sorted(number for link in links for number in link[side]) == list(range(len(text.sentences)))


def test_samples_arrive_aligned_partly_accepted_and_compared(owner):
    install_samples(owner)
    run_waiting()
    corpora = corpora_with_progress(owner)
    assert {corpus.langs for corpus in corpora} == {("te", "kn"), ("en", "ta")}
    for corpus in corpora:
        assert corpus.is_sample
        assert 0 < corpus.accepted < corpus.links
        assert Run.objects.filter(document__corpus=corpus, setup__method="gale-church").count() == 3
