import pytest
from lxml import etree

from aligners.errors import InputError
from aligners.formats import ladder, write_files
from aligners.formats.base import Export, Pair
from alignui.cli import main
from tests.factories import GOLD, KANNADA, TELUGU
from tests.formats.helpers import documents_in, file, pairs_of

EN_ES = ("en", "es")
TEXTS = {"a.te": "\n".join(TELUGU), "a.kn": "\n".join(KANNADA)}


def beads_of(document):
    return [link.bead for link in document.links]


def tmx(units, prologue=""):
    return f'{prologue}<tmx version="1.4"><header/><body>{units}</body></tmx>'


def unit(**texts):
    return "<tu>" + "".join(f'<tuv xml:lang="{lang}"><seg>{text}</seg></tuv>' for lang, text in texts.items()) + "</tu>"


def test_tmx_drops_formatting_codes_and_says_what_it_left_out():
    marked = "A <bpt>&lt;b></bpt>big<ept>&lt;/b></ept> <hi>cat</hi><!-- no -->."
    units = unit(**{"ES-mx": "Un gato.", "en-US": marked, "fr": "Un chat."}) + unit(en="Alone.", fr="Seul.")
    (document,) = documents_in({"a.xml": tmx(units).encode("utf-16")}, EN_ES)
    assert pairs_of(document) == [("A big cat.", "Un gato.")]
    assert document.notes == ["Units left out because they lack one of the two languages: 1."]
    with pytest.raises(InputError, match=r"no Tamil text. Its languages are: en, en-us, es-mx, fr"):
        documents_in({"a.tmx": tmx(units)}, ("en", "ta"))


def test_xliff_of_either_version_and_direction():
    old = """<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2"><file source-language="es" target-language="en"><body>
        <group><trans-unit><source>Un <g>gato</g>.</source><target>A <g>cat</g>.<ph>%s</ph></target>
        <alt-trans><target>No.</target></alt-trans></trans-unit></group><trans-unit><source>Solo.</source></trans-unit>
        </body></file></xliff>"""
    new = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="es"><file><unit><segment>
        <source>A <pc>cat</pc>.</source><target>Un gato.</target></segment></unit></file></xliff>"""
    documents = documents_in({"old.xlf": old, "new.xliff": new}, EN_ES)
    assert pairs_of(*documents) == [("A cat.", "Un gato.")] * 2
    assert "not translated: 1" in documents[0].notes[0]


def test_xml_never_loads_an_outside_entity_or_definition(tmp_path):
    (tmp_path / "private.txt").write_text("private words")
    (tmp_path / "outside.dtd").write_text('<!ENTITY e "private words">')
    for prologue in (
        f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>',
        f'<!DOCTYPE tmx SYSTEM "{(tmp_path / "outside.dtd").as_uri()}">',
        f'<!DOCTYPE tmx [<!ENTITY % p SYSTEM "{(tmp_path / "outside.dtd").as_uri()}">%p;]>',
    ):
        with pytest.raises(InputError, match="none is ever fetched"):
            documents_in({"a.tmx": tmx(unit(en="Say &e;", es="Di"), prologue)}, EN_ES)


def test_xml_past_its_limits_is_refused():
    with pytest.raises(InputError, match="nested more than 256"):
        documents_in({"a.tmx": tmx(unit(en="<hi>" * 300 + "</hi>" * 300, es="Di"))}, EN_ES)
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(InputError, match="Its XML"):
        documents_in({"a.tmx": tmx(unit(en="&e9;", es="Di"), f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{entities}]>')}, EN_ES)


@pytest.mark.parametrize(
    "links",
    [
        {"a.gold": "[0]:[0]\r\n[1,2] : [1]:0.5\r\n\r\n[3]:[2]\r\n[4]:[3]\r\n[5]:[4]"},
        {"a.ladder": "0\t0\t1.2\n1\t1\t-0.3\n3\t2\t0.4\n4\t3\t0\n5\t4\t0\n6\t5\t0\n"},
    ],
)
def test_beads_and_ladders(links):
    assert beads_of(*documents_in(TEXTS | links)) == GOLD


def test_links_that_share_a_sentence_become_one():
    (document,) = documents_in(TEXTS | {"a.beads": "[0]:[0]\n[1]:[1]\n[3]:[2]\n[2]:[1]\n[2]:[2]\n"})
    assert beads_of(document) == [((0,), (0,)), ((1, 2, 3), (1, 2))]
    assert document.notes == ["4 links shared a sentence with another, and were joined into 1."]


@pytest.mark.parametrize(
    ("links", "cause"),
    [
        ({"a.beads": "[6]:[0]"}, "sentence 6, counting from 0, but a.te has only 6 lines"),
        ({"a.beads": "[0]:[0]\n0-1"}, "Line 2"),
        ({"a.ladder": "0 0\n2 2\n1 3"}, "line 3 is lower"),
    ],
)
def test_bad_links_are_refused(links, cause):
    with pytest.raises(InputError, match=cause):
        documents_in(TEXTS | links)


def test_files_of_unequal_length_are_not_line_parallel():
    with pytest.raises(InputError, match=r"a.te has 6 lines and a.kn has 5"):
        documents_in(TEXTS, parallel=True)


@pytest.mark.parametrize(
    "links",
    [
        "<linkGrp fromDoc='a.en.xml' toDoc='a.es.xml'><link xtargets='1;1 2'/><link xtargets='2 3;3'/></linkGrp>",
        "<cesAlign><linkGrp fromDoc='a.es.xml.gz' toDoc='a.en.xml.gz'><link xtargets='1;1 2'/><link xtargets='2 3;3'/>"
        "</linkGrp></cesAlign>",
    ],
    ids=["InterText", "XCES"],
)
def test_stand_off_xml(links):
    english = "<text><p><s id='1'>One.</s><s id='2'>Two. Too.</s></p><p><s id='3'>Three\n four.</s></p></text>"
    spanish = "<text><s id='1'><w>Uno</w><w>dos</w></s><s id='2'>Tres.</s><s id='3'>Cuatro.</s></text>"
    (document,) = documents_in({"a.en.xml": english, "a.es.xml": spanish, "a.en.es.xml": links}, EN_ES)
    assert pairs_of(document) == [("One. Two. Too.", "Uno dos"), ("Three four.", "Tres. Cuatro.")]
    assert beads_of(document) == [((0, 1), (0,)), ((2,), (1, 2))]


def test_a_ladder_gives_up_only_the_link_that_crosses():
    beads = [((0,), (3,)), ((1,), (0,)), ((2, 3), (1,)), ((), (2,))]
    written = b"".join(ladder.write(Export([Pair("", "", bead=bead) for bead in beads], EN_ES)))
    assert [link.bead for link in ladder.read_links(file("a", written))] == [((0,), ()), *beads[1:], ((), (3,))]


def test_tmx_has_what_its_specification_requires():
    root = etree.fromstring(b"".join(write_files("tmx", Export([Pair("a <b>\x01", "c & d")], EN_ES))[".tmx"]))
    required = {"creationtool", "creationtoolversion", "segtype", "o-tmf", "adminlang", "srclang", "datatype"}
    assert (root.get("version"), set(root.find("header").attrib)) == ("1.4", required)
    assert [segment.text for segment in root.iter("seg")] == ["a <b> ", "c & d"]


def test_the_convert_command_reports_a_bad_file_and_converts_the_rest(tmp_path, capsys):
    for name, content in (TEXTS | {"a.beads": "[1, 2]:[1]", "bad.tmx": "<tmx>"}).items():
        (tmp_path / name).write_text(content, "utf-8")
    assert main(["convert", str(tmp_path), "--langs", "te", "kn"]) == 1
    output = capsys.readouterr()
    assert output.out == f"{TELUGU[1]} {TELUGU[2]}\t{KANNADA[1]}\n"
    assert "bad.tmx: Its XML is not well formed" in output.err
    assert main(["convert", str(tmp_path), "--langs", "te", "kn", "--format", "moses", "-o", str(tmp_path / "a")]) == 2
    assert (tmp_path / "a.te").read_text("utf-8") == TEXTS["a.te"]
