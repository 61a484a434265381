"""Where a revised text differs from the present one, for a person to look at."""

from difflib import SequenceMatcher
from itertools import zip_longest

from django.utils.html import format_html, format_html_join

from aligners.bitext import Link, SplitText
from alignui.corpora.importing.packing import PreviewRow


def differing_sentences(old: SplitText, new: SplitText) -> list[Link]:
    before, after = ([" ".join(sentence.text.split()) for sentence in text.sentences] for text in (old, new))
    return [
        Link(*(() if number is None else (number,) for number in pair))  # type: ignore[arg-type]
        for change, *edges in SequenceMatcher(None, before, after).get_opcodes()
        if change != "equal"
        for pair in zip_longest(range(*edges[:2]), range(*edges[2:]))
    ]


def with_marks(row: PreviewRow) -> PreviewRow:
    """The words that differ are marked: a vowel sign or a joiner is hard to spot in a long sentence."""
    if not all(row):
        return row
    words = [cell[0][1].split() for cell in row]
    changes = SequenceMatcher(None, words[0], words[1], autojunk=False).get_opcodes()

    def marked(side: int) -> str:
        runs = ((change, " ".join(words[side][slice(*edges[2 * side : 2 * side + 2])])) for change, *edges in changes)
        shown = (run if change == "equal" else format_html("<mark>{}</mark>", run) for change, run in runs if run)
        return format_html_join(" ", "{}", zip(shown))

    return [[(number, marked(side), is_heading)] for side, [(number, _, is_heading)] in enumerate(row)]
