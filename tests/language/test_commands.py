import pytest

from alignui.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch, pairs):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold.tsv").write_text("".join(f"{one}\t{other}\n" for one, other in pairs[1:]), encoding="utf-8")
    (tmp_path / "all.te").write_text("\n".join(one for one, _ in pairs), encoding="utf-8")
    (tmp_path / "one.te").write_text(pairs[0][0], encoding="utf-8")

    def run(line, status=0):
        assert main(line.split()) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


def test_trained_tools_translate(run, pairs):
    run("train-language gold.tsv --langs te kn --text te all.te -o tools")
    assert run("translate one.te --lang te --tools tools") == pairs[0][1] + "\n"
    assert "not for “ta”" in run("translate one.te --lang ta --tools tools", 2)
    assert "one.te" in run("translate one.te --lang te --tools one.te", 2)


def test_training_never_writes_over_its_input(run):
    assert "write over" in run("train-language gold.tsv --langs te kn -o gold.tsv", 2)


def test_the_rules_need_no_training(run):
    assert "చదివాడు\tచదువు\tVERB\tPast,3,Sing,Masc" in run("analyse one.te --lang te")
    assert run("inflect మరం plural,Dat --lang te") == "మరాలకు\n"
    assert "హైదరాబాద్\tplace\t12\n" in run("names all.te --lang te")
    assert "హైదరాబాద్\tಹೈದರಾಬಾದ್\tplace\t11\n" in run("glossary gold.tsv --langs te kn")


def test_language_models(run, tmp_path):
    assert "\\4-grams:" in run("language-model all.te --lang te --unit morphemes")
    assert run("language-model all.te --lang te --perplexity one.te").endswith("words\t5\nunknown\t0.0%\n")
    (tmp_path / "scan.te").write_text("అతను వచ్చాడు. ఆమె ప8ుస్తకం చదివింది.", encoding="utf-8")
    assert run("damage scan.te --lang te").startswith("2\tప8ుస్తకం\t")
