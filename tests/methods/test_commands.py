import json
import subprocess
import sys

import pytest

from aligners.learning.model_file import write_model
from aligners.methods import MODULES, get_method
from aligners.methods.base import Resources
from alignui.cli import main
from tests.methods.texts import dictionary, displaced, example, write

ALIGN = ("--langs", "en", "es", "--presplit", "--method", "gale-church")


@pytest.fixture
def alignui(tmp_path, monkeypatch, capsys):
    """Runs a command beside a folder `set` of three documents, and gives its status, output and complaints."""
    monkeypatch.chdir(tmp_path)
    for seed, name in enumerate("abc"):
        write(tmp_path / "set", name, example(20, seed))
    return lambda *arguments: (main(arguments), *capsys.readouterr())


def strict(alignui, *arguments):
    status, output, complaints = alignui("score", *arguments, "--json")
    assert (status, complaints) == (0, "")
    return json.loads(output)["strict"]


def test_two_files_become_tsv_without_django(alignui):
    code = "import sys; from alignui.cli import main; main(sys.argv[1:]); sys.exit('django' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, "align", "set/a.en", "set/a.es", *ALIGN], capture_output=True)
    bitext = example(20, 0).bitext
    assert done.returncode == 0
    assert f"{bitext.source[-1].text}\t{bitext.target[-1].text}" in done.stdout.decode().split("\n")


@pytest.mark.parametrize("format_name", ["tsv", "moses", "tmx"])
def test_a_folder_scores_the_same_in_every_format(alignui, format_name):
    for name in ("beads", format_name):
        assert alignui("align", "set", *ALIGN, "--format", name, "-o", name) == (0, "", "")
    by_number = strict(alignui, "set", "beads")["F1"]
    assert 0.5 < by_number < 1
    assert strict(alignui, "set", format_name, "--langs", "en", "es")["F1"] == pytest.approx(by_number)


def test_known_scores_of_two_bead_files(alignui, tmp_path):
    (tmp_path / "gold.txt").write_text("[0]:[0]\n[1, 2]:[1]\n[3]:[]\n")
    (tmp_path / "out.txt").write_text("[0]:[0]:0.9\n[1]:[1]:0.6\n[2]:[]:0.5\n[3]:[2]:0.5\n")
    assert "strict  P 0.333  R 0.500  F1 0.400" in alignui("score", "gold.txt", "out.txt")[1]


def test_a_document_with_no_prediction_counts_as_missed(alignui, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.beads").write_text((tmp_path / "set/a.gold").read_text())
    status, output, complaints = alignui("score", "set", "out", "--json")
    assert status == 1 and "b has no prediction" in complaints
    assert json.loads(output)["strict"]["P"] == 1 > 0.5 > json.loads(output)["strict"]["R"]


def test_mining_many_articles_into_two_files_and_grading_them(alignui, tmp_path):
    articles = [
        (
            [
                "Lisbon was founded before Rome, around 1200 BC.",
                "Its trams are yellow.",
                "Portugal joined NATO in 1949.",
            ],
            [
                "Lisboa fue fundada antes que Roma, hacia 1200 a. C.",
                "Portugal ingresó en la OTAN en 1949.",
                "Llueve poco.",
            ],
        ),
        (
            ["Nobody knows why he left.", "Mozart composed 41 symphonies in Salzburg and Vienna."],
            ["Mozart compuso 41 sinfonías en Salzburgo y Viena.", "Su perro era pequeño y muy ruidoso por la noche."],
        ),
    ]
    for side, (code, parallel) in enumerate({"enu": [(0, 0), (0, 2), (1, 1)], "esn": [(0, 0), (0, 1), (1, 0)]}.items()):
        (tmp_path / f"wiki.{code}.snt").write_text("\n\n".join("\n".join(each[side]) for each in articles), "utf-8")
        (tmp_path / f"gold.{code}.snt").write_text("\n".join(articles[a][side][n] for a, n in parallel), "utf-8")
    mine = ("wiki.enu.snt", "wiki.esn.snt", "--langs", "en", "es", "--method", "maxent", "--format", "moses")
    assert alignui("align", *mine, "-o", "mined")[0] == 0
    assert [(tmp_path / name).read_text("utf-8").count("\n") for name in ("mined.en", "mined.es")] == [3, 3]
    for paths in (
        ["gold", "mined"],
        ["gold.enu.snt", "mined.es"],
        ["gold.enu.snt", "gold.esn.snt", "mined.en", "mined.es"],
    ):
        assert strict(alignui, *paths)["F1"] == 1


def test_one_bad_file_is_named_and_the_others_go_on(alignui, tmp_path):
    (tmp_path / "set/b.es").write_bytes(bytes(range(256)) * 4)
    (tmp_path / "set/lonely.en").write_text("Hello.")
    status, _, complaints = alignui("align", "set", *ALIGN, "-o", "out")
    assert status == 1 and "b.es" in complaints and "lonely.en" in complaints
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.tsv", "c.tsv"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("align set/a.en empty.es --langs en es", "empty.es: The Spanish text is empty"),
        ("align set/a.en binary.es --langs en es", "binary"),
        ("align set/a.en missing.es --langs en es", "missing.es"),
        ("align set/a.en --langs en es", "two files"),
        ("align set --langs en xx", "“xx” is not a known language code"),
        ("align set --langs te kn", "story.te"),
        ("align set --langs en es --method nope", "gale-church"),
        ("align set --langs en es --method moore --set width=0", "between 2 and 100"),
        ("align set --langs en es --method moore --set width", "width=VALUE"),
        ("align set --langs en es --method moore --model binary.es", "takes no model"),
        ("align set --langs en es --method svm --model binary.es", "not a model file"),
        ("align set --langs en es --method moore --pivot fr", "no use of a third text"),
        ("align set --langs en es --method pivot", "third language"),
        ("align set --langs en es --format beads", "-o"),
        ("align set --langs en es --format moses -o set", "write over"),
        ("align set/a.en set/a.es --langs en es -o set/a.en", "write over"),
        ("score set set/a.gold", "two folders"),
        ("score set/a.gold missing.beads", "missing.beads"),
        ("tune set --langs en es --method moore --vary depth", "sure, width"),
    ],
)
def test_mistakes_are_explained(alignui, tmp_path, arguments, cause):
    (tmp_path / "empty.es").write_text(" \n")
    (tmp_path / "binary.es").write_bytes(bytes(range(256)) * 4)
    status, output, complaints = alignui(*arguments.split())
    assert (status, output) == (2, "")
    assert cause in complaints


def test_dictionary_model_pivot_and_parameters_reach_the_method(alignui, tmp_path):
    def beads(*options):
        status, output, _ = alignui("align", "set/a.en", "set/a.es", *ALIGN[:4], "--format", "beads", *options)
        assert status == 0
        return output

    (tmp_path / "words.tsv").write_text("".join(f"{one}\t{other}\n" for one, other in dictionary()))
    model = get_method("svm").train([example(60, 5)], Resources())
    (tmp_path / "svm.model").write_bytes(write_model(model, method="svm", langs=("en", "es")))
    assert beads("--method", "ibm", "--dictionary", "words.tsv") != beads("--method", "ibm")
    assert beads("--method", "svm", "--model", "svm.model") != beads("--method", "svm")
    assert beads("--pivot", "set/a.fr", "--set", "base=ibm") != beads("--method", "ibm")
    assert beads(*ALIGN[4:], "--min-confidence", "0.99").count("[]") > beads(*ALIGN[4:]).count("[]")


def test_methods_lists_them_all_and_shows_ranges(alignui):
    assert [line.split()[0] for line in alignui("methods")[1].splitlines()] == list(MODULES)
    assert "variance=6.8  (1 to 50)" in alignui("methods", "gale-church")[1]


def test_tune_finds_the_window(alignui, tmp_path):
    write(tmp_path / "far", "a", displaced(0))
    vary = ("--vary", "window=2,30", "--vary", "threshold=0.6:0.8:3")
    status, output, _ = alignui("tune", "far", "--langs", "en", "es", "--method", "dictionary-window", *vary, "--all")
    assert status == 0
    assert "F1 0.000  --set window=2 --set threshold=0.7" in output
    assert "Best of 6 settings:" in output and "Held out   F1 1.000" in output


def test_gold_may_count_sentences_instead_of_lines(alignui, tmp_path):
    for lang, text in (("en", "It rained for 3 days. We left in 1990."), ("es", "Llovió 3 días. Nos fuimos en 1990.")):
        (tmp_path / f"story.{lang}").write_text(text, "utf-8")
    (tmp_path / "story.gold").write_text("[0]:[0]\n[1]:[1]\n")
    alignui("align", "story.en", "story.es", "--langs", "en", "es", "-o", "out.tsv")
    assert strict(alignui, "story.gold", "out.tsv", "--langs", "en", "es")["F1"] == 1
    (tmp_path / "story.gold").write_text("[5]:[0]\n")
    assert "neither lines nor sentences" in alignui("score", "story.gold", "out.tsv", "--langs", "en", "es")[2]
