import pytest

from aligners.errors import InputError
from aligners.words.notation import WRITERS, Alignment, read_links
from aligners.words.scoring import score_pair
from aligners.words.tokens import retokenised, tokens
from alignui.cli import main

LINKS = [Alignment.of([(0, 0), (1, 2)], [(2, 1)]), Alignment(), Alignment.of([(0, 1)])]


@pytest.mark.parametrize(
    ("notation", "text"), [("pharaoh", "0-0 1-2 2?1\n\n0-1\n"), ("naacl", "1 1 1 S\n1 2 3 S\n1 3 2 P\n3 1 2 S\n")]
)
def test_links_are_written_and_read_back(notation, text):
    assert "".join(WRITERS[notation](LINKS)) == text
    assert read_links(text.split("\n")) == {0: LINKS[0], 2: LINKS[2]}


@pytest.mark.parametrize(
    "text", ["1-2,0-0\t2p1 ", "0-0-S 1-2-S 2-1-P", "0001 1 1\n\n0001\t2\t3\ts\t0.9\n0001 3 2 P\n0001 0 4 S"]
)
def test_other_spellings_give_the_same_links(text):
    assert read_links(text.split("\n")) == {0: LINKS[0]}


@pytest.mark.parametrize(
    ("text", "message"),
    [("0-0\n1=2", "Line 2: “1=2” is not a word link"), ("1 1 1\n0 1 1", "Line 2.*not a NAACL"), (" ", "no word links")],
)
def test_a_bad_line_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_links(text.split("\n"))


def test_possible_links_are_neither_wrong_nor_needed():
    score = score_pair([(0, 0), (2, 1), (3, 3)], LINKS[0])
    assert (score.precision, score.recall, score.error_rate) == pytest.approx((2 / 3, 1 / 2, 1 - 3 / 5))


def test_tokens_keep_indic_words_and_numbers_whole():
    assert tokens("హైదరాబాద్‌లో 1,500.25 రూ., 2.") == ["హైదరాబాద్‌లో", "1,500.25", "రూ", ".", ",", "2", "."]


def test_one_cutting_maps_to_another():
    assert [list(each) for each in retokenised(["do", "n't", "GO."], tokens("don't go."))] == [[0], [0, 1, 2], [3, 4]]


@pytest.fixture
def words(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*options, **files):
        for name, text in (
            {"en": "Ramu came.\n\nChennai 7\n", "ta": "ராமு வந்தார்.\r\n\r\n7 சென்னை\r\n\r\n"} | files
        ).items():
            (tmp_path / name).write_bytes(text.encode())
        status = main(["words", "en", "ta", "--langs", "en", "ta", *options])
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


def test_the_command_gives_a_line_for_each_pair(words):
    assert words() == "0-0 1-1 2-2\n\n0-1 1-0\n"
    assert words("--presplit", "--with-words").startswith("Ramu came.\tராமு வந்தார்.\t0-0 1-1\n")
    assert words("--format", "naacl").endswith("3 1 2 S\n3 2 1 S\n")
    assert words("--corrected", "known", known="0-0 1?1\n").startswith("0-0 1?1\n")
    assert words("--score", "gold", gold="\n\n0-1\n").startswith("precision 0.500  recall 1.000  error rate 0.333")


def test_the_command_refuses_what_would_mislead(words):
    assert "en has 3 lines and ta has 1" in words(ta="ராமு")
    assert "ta: The file is empty" in words(ta="")
    assert "both learnt from and scored" in words("--score", "gold", "--corrected", "gold", gold="0-0")
    assert "write over" in words("-o", "en")
    assert "another --model" in words("--symmetrise", "union")
