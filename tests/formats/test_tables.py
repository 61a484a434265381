import csv
import io

import openpyxl
import pytest

from aligners.errors import InputError
from aligners.formats import write_files
from aligners.formats.base import Export, Pair
from aligners.formats.dictionary import read_dictionary
from tests.factories import KANNADA, TELUGU
from tests.formats.helpers import LANGS, documents_in, docx_of, file, pairs_of

PAIRS = [(TELUGU[0], KANNADA[0]), (TELUGU[1], KANNADA[1]), (f'"{TELUGU[3]}', f'{KANNADA[2]}"; ಹೌದು')]
LAYOUTS = {
    "bare": PAIRS,
    "codes": [LANGS, *PAIRS],
    "names, reversed": [("KANNADA text", " Telugu "), *(pair[::-1] for pair in PAIRS)],
    "reversed": [pair[::-1] for pair in PAIRS],
    "source and target": [("Source", "Target"), *PAIRS],
    "unknown header": [("Left", "Right"), *PAIRS],
    "title": [("Magazine, May 2020",), (), LANGS, *PAIRS],
    "padded title, no header": [("Magazine", ""), ("", ""), *PAIRS],
    "empty rows": [(), PAIRS[0], ("", ""), (), *PAIRS[1:], ("", "")],
    "extra columns": [(f"id{n}", *pair, "0.93", "checked by me") for n, pair in enumerate(PAIRS)],
    "a column for the source": [("source", *LANGS), *(("Magazine", *pair) for pair in PAIRS)],
    "joined files": [LANGS, PAIRS[0], LANGS, *PAIRS[1:]],
}


def delimited(rows, separator, **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


SAVED_AS = {
    "comma.csv": lambda rows: delimited(rows, ","),
    "semicolon.csv": lambda rows: delimited(rows, ";").encode("utf-8-sig"),
    "bar.csv": lambda rows: delimited(rows, "|", quoting=csv.QUOTE_ALL),
    "hinted.csv": lambda rows: "sep=;\r\n" + delimited(rows, ";"),
    "unquoted.tsv": lambda rows: "\n".join(map("\t".join, rows)),
    "quoted.tsv": lambda rows: delimited(rows, "\t"),
    "excel.txt": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "book.xlsx": lambda rows: workbook(Pairs=rows),
}


@pytest.mark.parametrize("name", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_gives_the_same_pairs_however_it_was_saved(name, layout):
    assert pairs_of(*documents_in({name: SAVED_AS[name](LAYOUTS[layout])})) == PAIRS


@pytest.mark.parametrize("gap", ["\n", "\t"])
def test_a_quoted_cell_may_hold_a_line_break_or_a_tab(gap):
    rows = [(f"{TELUGU[0]}{gap}{TELUGU[1]}", KANNADA[0]), PAIRS[1]]
    for name, separator in (("a.tsv", "\t"), ("a.csv", ",")):
        (document,) = documents_in({name: delimited(rows, separator)})
        assert [link.bead for link in document.links] == [((0, 1), (0,)), ((2,), (1,))]


def test_sheets_and_a_document_column_make_documents():
    named = [("document", *LANGS), ("Rain", *PAIRS[0]), ("Wind", *PAIRS[1])]
    documents = documents_in({"a.xlsx": workbook(First=PAIRS, Second=named, Notes=[("Read me",)])})
    assert [document.title for document in documents] == ["First", "Rain", "Wind"]
    assert "“Notes” was left out" in documents[0].notes[0]


def test_a_table_in_a_word_file():
    cells = ("".join(f"<w:tc><w:p><w:r><w:t>{cell}</w:t></w:r></w:p></w:tc>" for cell in pair) for pair in PAIRS)
    body = "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"
    assert pairs_of(*documents_in({"both.docx": docx_of(body)})) == PAIRS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("en,es\nYes.,Sí.\nWell, no.,No.\nNo.,No.\n", "Line 3 has 3 cells"),
        ('en,es\n"Yes.,Sí.\nNo.,No.\n', "line 2 is not closed"),
        ("It rains\tIl pleut\tLlueve hoy\n" * 3, "not clear which two"),
        ("It rains\nWe left\n", "only one column"),
        ("en,es\n", "no pairs"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=f"a.csv: .*{cause}"):
        documents_in({"a.csv": content}, ("en", "es"))


def test_no_cell_runs_as_a_formula():
    cells = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "#N/A"]
    export = Export([Pair(cell, cell, details=[cell]) for cell in cells], LANGS, columns=["document"])
    sheet = openpyxl.load_workbook(io.BytesIO(b"".join(write_files("xlsx", export)[".xlsx"]))).active
    assert [[(each.value, each.data_type) for each in row] for row in sheet][1:] == [
        [(cell, "s")] * 3 for cell in cells
    ]
    rows = list(csv.reader(b"".join(write_files("csv", export)[".csv"]).decode("utf-8-sig").splitlines()))
    assert rows[1:6] == [[f"'{cell}"] * 3 for cell in cells[:5]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "te\tkn\nనీరు\tನೀರು\nపెద్ద ఇల్లు\tಮನೆ\nనీరు\tನೀರು\n"),
        ("a.csv", "ನೀರು,నీరు\nಮನೆ,పెద్ద ఇల్లు\n"),
        ("a.dic", "ನೀರು @ నీరు\r\n\r\nಮನೆ @ పెద్ద ఇల్లు\r\n"),
        ("backwards.dic", "నీరు @ ನೀರು\nపెద్ద ఇల్లు @ ಮನೆ\n"),
    ],
)
def test_dictionaries(name, content):
    assert read_dictionary(file(name, content), LANGS) == [("నీరు", "ನೀರು"), ("పెద్ద ఇల్లు", "ಮನೆ")]


def test_a_dictionary_of_other_languages_is_refused():
    with pytest.raises(InputError, match="Telugu side is mostly in Latin script"):
        read_dictionary(file("a.txt", "water agua\nhouse casa\n"), LANGS)


def test_a_lone_cell_that_may_be_a_title_or_a_sentence_is_kept_and_pointed_out():
    (document,) = documents_in({"a.tsv": "\n".join(map("\t".join, [("వాక్యాలు", ""), *PAIRS]))})
    assert len(document.links) == len(PAIRS) + 1
    assert "“వాక్యాలు” stands alone above the pairs" in document.notes[0]
