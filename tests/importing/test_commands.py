from alignui.cli import main
from tests.factories import KANNADA, TELUGU


def test_add_then_export(corpus, tmp_path, capsys):
    for name, lines in {"a.te": TELUGU[3:], "a.kn": KANNADA[2:], "alone.te": TELUGU}.items():
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    assert main(["add", str(tmp_path), "--corpus", "magazine", "--parallel", "--gold"]) == 1
    assert "alone.te" in capsys.readouterr().err
    assert corpus.documents.get().title == "a"
    assert main(["export", "--corpus", str(corpus.pk)]) == 0
    assert capsys.readouterr().out.splitlines() == list(map("\t".join, zip(TELUGU[3:], KANNADA[2:], strict=True)))
    assert main(["export", "--corpus", "magazine", "-o", str(tmp_path / "gold.tmx")]) == 0
    assert "<tmx" in (tmp_path / "gold.tmx").read_text("utf-8")


def test_an_unknown_corpus_is_told_from_those_that_there_are(corpus, capsys):
    assert main(["export", "--corpus", "News"]) == 2
    assert f"There are: {corpus.pk} (Magazine)." in capsys.readouterr().err


def test_add_says_what_it_passed_over(corpus, tmp_path, capsys):
    rows = ["May issue", "", *map("\t".join, zip(TELUGU[3:], KANNADA[2:], strict=True))]
    (tmp_path / "a.tsv").write_text("\n".join(rows), "utf-8")
    assert main(["add", str(tmp_path), "--corpus", "magazine"]) == 0
    assert "left out: “May issue”" in capsys.readouterr().err


def test_convert_goes_by_the_outputs_name_and_never_writes_over_an_input(tmp_path, capsys):
    pairs = "".join(f"{source}\t{target}\n" for source, target in zip(TELUGU[3:], KANNADA[2:], strict=True))
    (tmp_path / "a.tsv").write_text(pairs, "utf-8")
    convert = ["convert", "--langs", "te", "kn"]
    assert main([*convert, str(tmp_path / "a.tsv"), "-o", str(tmp_path / "new" / "a.xlsx")]) == 0
    assert main([*convert, str(tmp_path / "new" / "a.xlsx")]) == 0
    assert capsys.readouterr().out == pairs
    assert main([*convert, str(tmp_path / "a.tsv"), "-o", str(tmp_path / "new" / ".." / "a.tsv")]) == 2
