import pytest
from django.conf import settings

from aligners.errors import InputError
from aligners.formats import beads
from aligners.formats.base import File
from aligners.text.sentences import split_text
from alignui.corpora import samples
from alignui.corpora.listing import corpora_with_progress
from alignui.corpora.samples import install_samples
from alignui.evaluation.cards import Scope
from alignui.evaluation.scores import scoreboard
from alignui.runs.aligning import align_documents
from alignui.runs.jobs.queue import retry
from alignui.runs.jobs.running import claim, run, run_waiting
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
        assert not scoreboard(Scope(corpus)).prefilled
        assert Run.objects.filter(document__corpus=corpus, setup__method="gale-church").count() == 3


def test_samples_that_failed_half_way_come_whole_on_trying_again(owner, client_of, monkeypatch):
    def failing(corpus, documents):
        if corpus.source_lang == "en":
            raise InputError("No room.")
        return align_documents(corpus, documents)

    job = samples.install_in_background(owner)
    with monkeypatch.context() as patched:
        patched.setattr(samples, "align_documents", failing)
        run(claim(job.pk, "test"), threaded=False)
    page = client_of(owner).get("/").text
    assert "Try again" in page and "Telugu–Kannada sample" in page and "English–Tamil sample" not in page
    retry(job)
    run(claim(job.pk, "test"), threaded=False)
    assert [corpus.document_count for corpus in corpora_with_progress(owner)] == [3, 3]
