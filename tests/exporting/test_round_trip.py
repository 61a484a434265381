"""Export, then import, gives the same links and the same text up to white space."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from aligners.formats import WRITERS
from aligners.formats.base import File
from alignui.corpora.documents import create_corpus
from alignui.corpora.exporting.gold import Choice, export, pairs
from alignui.corpora.importing import previews, storing, uploads
from alignui.corpora.importing.models import Draft
from tests.exporting.helpers import layer_with
from tests.factories import make_document

AWKWARD = [
    *"\"',;|\t<>&\\=+-@.?#\u200c\u200d\xa0\u2028\x85😀 ",
    "&amp;",
    "]]>",
    '""',
    "_x0041_",
    "ై",
    "\u0c46\u0c56",
    "007",
]


def sentence(words):
    """A word of its language, with anything before and after."""
    noise = st.lists(st.sampled_from(AWKWARD + words), max_size=4).map("".join)
    return st.tuples(noise, st.sampled_from(words), noise).map("".join)


@st.composite
def alignments(draw):
    shapes = draw(st.lists(st.sampled_from([(1, 1), (2, 1), (1, 2), (2, 2), (1, 0), (0, 1)]), max_size=5))
    shapes = draw(st.permutations([(1, 1), *shapes]))
    source, target, beads = [], [], [[(), ()] for _ in shapes]
    for side, (lines, words) in enumerate(
        ((source, ["వాన పడింది", "హైదరాబాద్\u200cలో"]), (target, ["ಮಳೆ ಬಂತು", "ಸರ್\u200dಕಾರ"]))
    ):
        for number in draw(st.permutations(range(len(shapes)))):  # so links cross
            beads[number][side] = tuple(range(len(lines), len(lines) + shapes[number][side]))
            lines += [draw(sentence(words)) for _ in range(shapes[number][side])]
    return source, target, beads


def gold_of(corpus):
    found = pairs(Choice(corpus, one_sided=True))
    return sorted((" ".join(pair.source.split()), " ".join(pair.target.split())) for pair in found)


@pytest.mark.parametrize("format_name", WRITERS)
@settings(max_examples=12, phases=[Phase.generate])  # shrinking through a database takes minutes
@given(documents=st.lists(alignments(), min_size=1, max_size=2), details=st.booleans())
def test_export_then_import(owner, format_name, documents, details):
    first, second = (create_corpus(owner, "Round trip", "te", "kn") for _ in range(2))
    for source, target, beads in documents:
        layer_with(make_document(first, source, target, title="=Rain/వాన"), beads, owner)
    name, chunks = export(Choice(first, one_sided=True, details=details), format_name)
    upload = uploads.start_upload(second, owner, lines="parallel")
    uploads.add_files(upload, [File(name, b"".join(chunks))])
    previews.prepare(upload)
    assert [*upload.problems, *upload.unpaired, *upload.parts.exclude(error="").values_list("error")] == []
    storing.confirm(upload, {draft.pk: "" for draft in Draft.objects.filter(part__upload=upload)}, as_gold=True)
    assert gold_of(second) == gold_of(first)
    if format_name not in ("tsv", "csv", "xlsx", "moses") or (details and format_name != "moses"):
        assert second.documents.count() == len(documents)
