import pytest

from aligners.errors import InputError
from alignui.cli import main
from tests.factories import TELUGU
from tests.formats.helpers import documents_in, docx_of, read, texts


def structure(sentences):
    return [(each.text, each.kind, each.markup) for each in sentences]


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_any_unicode_encoding(encoding):
    assert texts("a.te", "\r\n".join(TELUGU).encode(encoding), "te") == TELUGU


def test_a_windows_code_page():
    assert texts("a.txt", "¿Llegó la señora? Todavía no.".encode("cp1252"), "es") == [
        "¿Llegó la señora?",
        "Todavía no.",
    ]


def test_markdown():
    content = "---\ntitle: x\n---\n# The *rain*\n\nIt fell\non [Chennai](city). We left.\n\n##\n* Boats\n\n![](a.png)"
    assert structure(read("a.md", content)) == [
        ("The rain", "heading", ()),
        ("It fell on Chennai.", "text", ("city",)),
        ("We left.", "text", ()),
        ("Boats", "list", ()),
    ]


def test_html():
    content = """<title>No</title><nav>Home</nav><script>no()</script><h1>Rain &amp; wind</h1>
        <p>It <b>fe</b>ll.\n  We <a href="/wiki/Boat#x">sailed</a>.<sup class="reference">[1]</sup><br>Home at last
        <ul><li><p>Rice</li></ul>After<figure><figcaption>A boat</figcaption></figure><p hidden>No</p>"""
    found = read("a.html", content)
    assert structure(found) == [
        ("Rain & wind", "heading", ()),
        ("It fell.", "text", ()),
        ("We sailed.", "text", ("/wiki/Boat",)),
        ("Home at last", "text", ()),
        ("Rice", "list", ()),
        ("After", "text", ()),
        ("A boat", "caption", ()),
    ]
    assert [each.paragraph for each in found] == [0, 1, 1, 1, 2, 3, 4]


def test_wikitext():
    content = (
        "{{Infobox|a=b}}\n'''Kaveri''' is a [[river]]<ref>No.</ref> in [[South_India|the south]]. It floods.\n"
        "[[File:Kaveri.jpg|thumb|200px|The river at [[Mysore|the city]]]]\n== Course ==\n* [[Talakaveri]]\n* Delta\n"
        "It ends.\n[[Category:Rivers]]\n[[es:Kaveri]]"
    )
    assert structure(read("a.wiki", content)) == [
        ("Kaveri is a river in the south.", "text", ("River", "South India")),
        ("It floods.", "text", ()),
        ("The river at the city", "caption", ("Kaveri.jpg", "Mysore")),
        ("Course", "heading", ()),
        ("Talakaveri", "list", ("Talakaveri",)),
        ("Delta", "list", ()),
        ("It ends.", "text", ()),
    ]


def test_word_with_tables_tracked_changes_text_boxes_and_notes():
    box = f"<w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent>"
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="Titulo1"/></w:pPr>{run("Rain")}</w:p>'
        f"<w:p>{run('It ')}<w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:ins>{run('really ')}</w:ins>"
        f"<w:moveFrom>{run('moved ')}</w:moveFrom>{run('unseen ', '<w:vanish/>')}{run('fell.')}"
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
        f"</w:r></w:p><w:tbl><w:tr><w:tc><w:p>{run('In a cell.')}</w:p></w:tc></w:tr></w:tbl>"
    )
    styles = '<w:style w:styleId="Titulo1"><w:name w:val="heading 1"/></w:style>'
    found = read(
        "a.docx", docx_of(body, styles=styles, footnotes=f"<w:footnote><w:p>{run('A note.')}</w:p></w:footnote>")
    )
    assert [each.text for each in found] == ["Rain", "It really fell.", "In a box.", "In a cell.", "A note."]
    assert found[0].kind == "heading"


SUBRIP = """1\n00:00:01,000 --> 00:00:02,000\n<i>When the rain\ncame,</i>\n
2\n00:00:02,100 --> 00:00:03,000\nwe left.\n\n3\n00:00:09,000 --> 00:00:10,000\n- Where to\n- Home.\n"""


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.srt", SUBRIP), ("a.vtt", "WEBVTT\n\nNOTE no\n\n" + SUBRIP.replace(",0", ".0").replace(",1", ".1"))],
)
def test_subtitles_run_on_through_cues(name, content):
    found = read(name, content)
    assert [(each.text, each.paragraph) for each in found] == [
        ("When the rain came, we left.", 0),
        ("- Where to", 1),
        ("- Home.", 1),
    ]


def test_many_articles_in_two_files():
    documents = documents_in({"w.enu.snt": "A b. C.\nD.\n\nE.\n", "w.esn.snt": "A.\n\n\nE.\nF.\n"}, ("en", "es"))
    assert [(each.title, list(each.numbers[0]), list(each.numbers[1])) for each in documents] == [
        ("w 1", [0, 1], [0]),
        ("w 2", [3], [3, 4]),
    ]
    with pytest.raises(InputError, match=r"has 2 articles and w.esn.snt has 1"):
        documents_in({"w.enu.snt": "A.\n\nE.\n", "w.esn.snt": "A.\n"}, ("en", "es"))


TSCII = "¾Á¢ú ´Õ ÀÆ¨ÁÂ¡É ¦Á¡Æ¢ ¬Ìõ. «¨¾ô ÀÄ÷ §ÀÍ¸¢È¡÷¸û."


@pytest.mark.parametrize(
    ("lang", "content"),
    [
        ("ta", "jkpo; xU goikahd nkhop MFk;. mijg; gyh; NgRfpwhh;fs;."),
        ("ta", TSCII),
        ("ta", TSCII.encode("latin-1") * 5),
        ("ta", f"தமிழ் ஒரு மொழி.\n\n{TSCII}"),
        ("kn", "PÀ£ÀßqÀ MAzÀÄ ¥ÁæaÃ£À ¨sÁµÉ. CzÀ£ÀÄß ºÀ®ªÀgÀÄ ªÀiÁvÀ£ÁqÀÄvÁÛgÉ."),
    ],
)
def test_fonts_from_before_unicode_are_refused(lang, content):
    with pytest.raises(InputError, match=r"a\.txt: .*font from before Unicode"):
        read("a.txt", content, lang)


def test_a_word_file_names_its_old_font():
    body = "<w:p>" + run("தமிழ் ") + run("nkhop", '<w:rFonts w:ascii="Bamini"/>') + "</w:p>"
    with pytest.raises(InputError, match=r"typed in Bamini.*Convert it to Unicode"):
        read("a.docx", docx_of(body), "ta")


def test_foreign_words_and_transliteration_are_not_taken_for_an_old_font():
    content = (
        "தமிழ்.\nCafé “déjà vu”; 5° ± 1°, ½ × ¼ © 2020.\nvaṇakkam; nāṉ varukiṟēṉ.\nÀ côté, où êtes-vous né, élève âgé ?"
    )
    assert len(read("a.txt", content, "ta", presplit=True)) == 4


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", " \n", "Telugu text is empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "binary"),
        ("a.txt", "రాము " * 3000, "limit is 10,000"),
        ("a.txt", TELUGU[0].encode().decode("cp1252", "ignore"), "wrong encoding"),
        ("a.txt", TELUGU[1].encode("ascii", "replace"), "question marks"),
        ("a.txt", "a\n" * 3_000_001, "more than 3,000,000 lines"),
        ("a.txt", "a. " * 3_000_001, "more than 3,000,000 sentences"),
        ("a.doc", b"\xd0\xcf\x11\xe0", r"Save it as a Word file \(.docx\)"),
        ("a.docx", "text", "not a readable Word file"),
        ("a.pdf", "text", "not a readable PDF"),
        ("a.png", "text", "not a readable picture"),
        ("a.srt", "text", "no subtitles"),
        ("a.tmx", "<tmx/>", "is an alignment"),
        ("a.html", "<div>" * 5000 + "రాము", "nested more than 256"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_its_cause(name, content, cause):
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read(name, content, "te")


def test_the_split_command(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(" ".join(TELUGU), "utf-8")
    assert main(["split", str(tmp_path / "a.txt"), "--lang", "te"]) == 0
    assert capsys.readouterr().out.splitlines() == TELUGU
    assert main(["split", str(tmp_path / "a.txt"), "--lang", "zz"]) == 2
    assert "“zz” is not a known language code" in capsys.readouterr().err
