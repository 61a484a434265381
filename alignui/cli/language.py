"""What the commands of the language tools have in common."""

import argparse
import sys
from pathlib import Path

from aligners.formats.base import Reading, naming
from aligners.formats.texts import read_text
from aligners.text.languages import get_language
from aligners.toolkit import Toolkit, read_toolkit
from alignui.cli.files import open_file


def add_text_arguments(parser: argparse.ArgumentParser, *, needs_tools: bool = False) -> None:
    parser.add_argument("file", metavar="FILE", help="the text, in any format; - for standard input")
    parser.add_argument("--lang", required=True, help="its language code, such as ta")
    parser.add_argument("--presplit", action="store_true", help="take each line as one sentence")
    add_tools_argument(parser, required=needs_tools)


def add_tools_argument(parser: argparse.ArgumentParser, *, required: bool = False) -> None:
    more = "" if required else "; without it, only the rules are used"
    parser.add_argument("--tools", metavar="FILE", required=required, help=f"what `alignui train-language` wrote{more}")


def sentences_of(name: str, lang: str, *, presplit: bool = False) -> list[str]:
    return [sentence.text for sentence in read_text(open_file(name), Reading(lang, presplit)).sentences]


def toolkit_of(args: argparse.Namespace, *langs: str) -> Toolkit:
    if not args.tools:
        return Toolkit([get_language(lang).code for lang in langs])
    with naming(args.tools):
        return read_toolkit(Path(args.tools).read_bytes())


def write_row(*cells: object) -> None:
    sys.stdout.write("\t".join(" ".join(str(cell).split()) for cell in cells) + "\n")
