import pytest

from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.batch import plan
from aligners.formats.groups import script_warnings
from aligners.formats.zips import opened, safe_name, unzipped
from tests.factories import KANNADA, TELUGU
from tests.formats.helpers import LANGS, documents_in, file, zip_of


def planned(*names):
    return plan(names, LANGS, lambda name: file(name, "text"))


@pytest.mark.parametrize(
    ("source", "target", "title"),
    [
        ("rain.te", "rain.kn", "rain"),
        ("rain.TE.docx", "Rain.kn.txt", "Rain"),
        ("rain_tel.pdf", "rain_kan.pdf", "rain"),
        ("rain (Telugu).txt", "rain (Kannada).txt", "rain"),
        ("te-rain.txt", "kn-rain.txt", "rain"),
        ("may/Telugu/rain.txt", "may/Kannada/rain.txt", "may/rain"),
        ("rain.te-kn.te", "rain.te-kn.kn", "rain.te-kn"),
        ("rain.src", "rain.tgt", "rain"),
        ("Originals/rain.txt", "Translations/rain.txt", "rain"),
        ("rain.te_IN.srt", "rain.kn_IN.srt", "rain"),
    ],
)
def test_files_are_paired_by_name(source, target, title):
    found = planned(target, source, "note.txt", "wind.te", "sun.kn")
    assert [(group.title, group.source, group.target) for group in found.groups] == [(title, [source], [target])]
    assert sorted(found.unpaired) == ["note.txt", "sun.kn", "wind.te"]


def test_rivals_for_a_name_are_left_to_a_person():
    assert planned("a.te.txt", "a.te.docx", "a.kn.txt").groups == []


def test_two_files_alone_are_a_pair_and_their_script_says_which_is_which():
    (document,) = documents_in({"first.txt": " ".join(KANNADA), "second.txt": " ".join(TELUGU)})
    assert [each.text for each in document.source.sentences] == TELUGU
    assert "swapped" in document.notes[0]


def test_swapped_sides_in_one_script_are_told_by_their_common_words():
    english, spanish = "It was the end of the year and the rain fell.", "Era el fin del año y los ríos crecían."
    (document,) = documents_in({"a.en": spanish, "a.es": english}, ("en", "es"))
    assert document.source.content == english


def test_the_wrong_script_is_named():
    (document,) = documents_in({"a.te": TELUGU[0], "a.kn": "அவர் நேற்று வந்தார்."})
    assert script_warnings(document, LANGS) == ["The Kannada side is mostly in Tamil script, not Kannada script."]


def test_a_zip_is_unpacked_without_its_litter():
    data = zip_of(dict.fromkeys(["వాన/a.te", "__MACOSX/._a.te", "x/.DS_Store", "x/~$a.docx", "x/Thumbs.db", "x/"], ""))
    assert [each.name for each in unzipped(file("a.zip", data))] == ["వాన/a.te"]


def test_a_zip_past_the_limits_is_refused_before_it_is_unpacked():
    with pytest.raises(InputError, match="5,001 files"):
        next(unzipped(file("a.zip", zip_of({f"{n}.te": "" for n in range(limits.FILES + 1)}))))
    with pytest.raises(InputError, match="unpacks to 3 MB"), opened(zip_of({"a": "a" * 3_000_000}), most=2_000_000):
        pass


@pytest.mark.parametrize(("title", "name"), [("../a/b: c?", "-a-b- c-"), ("CON", "_CON"), ("..", "untitled")])
def test_a_title_becomes_a_harmless_file_name(title, name):
    assert safe_name(title) == name
