"""Train the analyser, tagger, name finder, language models and draft translation on a parallel corpus.

The other commands take the result as --tools.
"""

import argparse

from aligners.errors import InputError
from aligners.formats.aligned import read_pairs
from aligners.formats.base import File
from aligners.formats.dictionary import read_dictionary
from aligners.morphology.conllu import TaggedWord, read_conllu
from aligners.text.languages import get_language
from aligners.toolkit import Teaching, train_toolkit, write_toolkit
from aligners.translation.monolingual import read_monolingual
from aligners.translation.training import Material
from alignui.cli.files import file_only, refuse_to_write_over, write
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pairs", nargs="+", metavar="PAIRS", help="gold pairs: TSV, CSV, XLSX, TMX or XLIFF")
    add("--langs", nargs=2, required=True, metavar=("SRC", "TGT"), help="language codes, such as en ta")
    add("--dictionary", action="append", default=[], metavar="FILE", help="a bilingual dictionary; may repeat")
    more = "more text in one language, or a CoNLL-U treebank; may repeat"
    add("--text", nargs=2, action="append", default=[], metavar=("LANG", "FILE"), help=more)
    add("-o", "--output", type=file_only, required=True, metavar="FILE", help="where to write the tools")


def run(args: argparse.Namespace) -> None:
    langs = get_language(args.langs[0]).code, get_language(args.langs[1]).code
    refuse_to_write_over([*args.pairs, *args.dictionary, *(name for _, name in args.text)], [args.output])
    pairs = [pair[:2] for name in args.pairs for pair in read_pairs(File.at(name), langs)]
    if not any(map(all, pairs)):
        raise InputError("There are no pairs with text in both languages.")
    entries = [entry for name in args.dictionary for entry in read_dictionary(File.at(name), langs)]
    alone: dict[str, list[str]] = {lang: [] for lang in langs}
    treebanks: dict[str, list[list[TaggedWord]]] = {lang: [] for lang in langs}
    for lang, name in args.text:
        if lang not in langs:
            raise InputError(f"--text is for {' or '.join(langs)}, not for “{lang}”.")
        content, _, is_treebank = read_monolingual(File.at(name), lang)
        if is_treebank:
            treebanks[lang] += read_conllu(content)
        else:
            alone[lang] += content.split("\n")
    with TerminalProgress() as progress:
        teaching = {lang: Teaching(treebank) for lang, treebank in treebanks.items()}
        parts = dict(train_toolkit(Material(langs, pairs, entries, alone), teaching, progress))
    write([write_toolkit(parts, langs)], args.output)
