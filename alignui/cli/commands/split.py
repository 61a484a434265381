"""Print a text with one sentence a line.

The file may be plain text, Markdown, HTML, wikitext, Word, subtitles, PDF or a page image.
"""

import argparse
import sys

from aligners.formats.base import Reading, one_line
from aligners.formats.texts import read_text
from alignui.cli.files import open_file
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the text; - for standard input")
    parser.add_argument("--lang", required=True, help="its language code, such as ta")
    parser.add_argument(
        "--abbreviations", nargs="+", default=(), metavar="WORD", help="more words whose full stop ends no sentence"
    )
    parser.add_argument("--paragraphs", action="store_true", help="leave a blank line between paragraphs")


def run(args: argparse.Namespace) -> None:
    file = open_file(args.file)
    with TerminalProgress() as progress:
        text = read_text(file, Reading(args.lang, abbreviations=args.abbreviations, progress=progress))
    paragraph = 0
    for sentence in text.sentences:
        gap = "\n" if args.paragraphs and sentence.paragraph != paragraph else ""
        paragraph = sentence.paragraph
        sys.stdout.write(f"{gap}{one_line(sentence.text)}\n")
