"""Fit the bundled models: `python -m aligners.input_method.fit FOLDER`. data/NOTICE says on what."""

import argparse
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import product
from pathlib import Path
from zlib import crc32

from aligners.arrays import pack
from aligners.evidence.vectors import BUNDLED, read_table
from aligners.input_method.beam import search_loans
from aligners.input_method.loanwords import Pair, align, learn_chances, similar_words
from aligners.input_method.ngrams import to_compact, train_pruned
from aligners.input_method.rules import DATA, FAMILIES
from aligners.input_method.vocabulary import is_well_formed, is_word, key_of, sounds_of
from aligners.learning.parallel import Line, read_parallel
from aligners.text.sounds import sound_key
from aligners.text.transliteration import to_script
from aligners.text.words import WORD, match_key

PARALLEL = ("parallel/news.tsv", "parallel/bible.tsv", "parallel/flores-dev.tsv", "dictionaries/basic-words.tsv")
DICTIONARIES = ("dictionaries/en-ta-crowd.tsv", "dictionaries/en-te-crowd.tsv")
TESSERACT = {"ta": "tam", "te": "tel", "kn": "kan"}
TESSDATA = Path(os.environ.get("TESSDATA_PREFIX", "/usr/share/tesseract-ocr/5/tessdata"))
ORDER, NGRAMS = 6, 320_000
LOAN_ORDER, LOAN_NGRAMS = 5, 70_000
RAREST_GRAPHONE = 4
COMMON_WORDS = 8_000


def is_held_out(word: str) -> bool:
    """A fifth of the crowd dictionaries' words are kept for measuring."""
    return crc32(match_key(word).encode()) % 5 == 0


def read_lines(folder: Path) -> list[Line]:
    lines = [line for text in read_parallel(folder / name for name in PARALLEL) for line in text.lines]
    for text in read_parallel(folder / name for name in DICTIONARIES):
        lines += [line for line in text.lines if not any(map(is_held_out, WORD.findall(line[text.langs[1]])))]
    return lines


def tesseract_words(lang: str, tessdata: Path) -> list[str]:
    """The words, gathered from the web, with which Tesseract reads this language."""
    with tempfile.TemporaryDirectory() as folder:
        for command in (
            ["combine_tessdata", "-u", str(tessdata.resolve() / f"{TESSERACT[lang]}.traineddata"), "part."],
            ["dawg2wordlist", "part.lstm-unicharset", "part.lstm-word-dawg", "words"],
        ):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return WORD.findall(Path(folder, "words").read_text(encoding="utf-8"))


def word_weights(lang: str, folder: Path, lines: Sequence[Line]) -> Counter[str]:
    """How often each word's sounds count. Common words count for more, but far less so than in running text."""
    speeches = [path.read_text(encoding="utf-8") for path in sorted(folder.glob(f"files/speeches/*.{lang}"))]
    counts = Counter(WORD.findall(" ".join([*speeches, *(line.get(lang, "") for line in lines)])))
    weights: Counter[str] = Counter()
    for word, count in counts.items():
        weights[sounds_of(word)] += count.bit_length()
    weights.update(set(map(sounds_of, tesseract_words(lang, TESSDATA))))
    return Counter({sounds: weight for sounds, weight in sorted(weights.items()) if is_well_formed(sounds, lang)})


def loan_pairs(langs: Sequence[str], lines: Sequence[Line]) -> dict[Pair, bool]:
    """Words that may be the same in English and one of these languages, and whether all their consonants agree."""
    pairs = {}
    for line, lang in product(lines, langs):
        english = [word for word in WORD.findall(line["en"].lower()) if word.isascii() and word.isalpha()]
        indic = [word for word in WORD.findall(line.get(lang, "")) if is_word(word, lang)]
        for letters, word, agree in similar_words(english, indic):
            pairs[letters, sounds_of(word)] = agree
    return pairs


def attested_loans(family: str, known: Container[str]) -> Iterator[Pair]:
    """Common English words, each with the saved model's best reading that is a known word with the same consonants."""
    lang = family.partition("-")[0]
    pieces = read_table(BUNDLED).pieces  # English comes first of the Latin ones, and the commonest words first
    common = [piece for piece in pieces if piece.isascii() and piece.isalpha() and len(sound_key(piece)) >= 3]
    for letters in common[:COMMON_WORDS]:
        for reading in search_loans(letters, lang)[-1]:
            if key_of(reading.sounds) in known and sound_key(to_script(reading.sounds, lang)) == sound_key(letters):
                yield letters, reading.sounds
                break


def fit_loans(family: str, lines: Sequence[Line], known: Container[str]) -> None:
    """Translations have mostly names, so a first model finds the everyday loans that the second also learns from."""
    found = loan_pairs(family.split("-"), lines)
    pairs = list(found)
    rough = align(pairs, learn_chances([pair for pair, agree in found.items() if agree]))
    cleaner = [("".join(each[0] for each in word), "".join(each[1:] for each in word)) for word in rough]
    chances = learn_chances(cleaner)

    def save_from(pairs: Sequence[Pair]) -> None:
        words = list(align(pairs, chances))
        counts = Counter(graphone for word in words for graphone in word)
        words = [word for word in words if min(map(counts.__getitem__, word)) >= RAREST_GRAPHONE]
        save(f"loanwords-{family}", words, LOAN_ORDER, LOAN_NGRAMS)

    save_from(pairs)
    save_from([*pairs, *attested_loans(family, known)])


def save(name: str, words: Sequence[Sequence[str]], order: int, most: int) -> None:
    model = train_pruned(words, order, most)
    size = (DATA / f"{name}.npz").write_bytes(pack(to_compact(model)))
    print(f"{name}: {len(words):,} words, {len(model.keys):,} n-grams, {size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of data that the benchmarks read")
    folder = parser.parse_args().folder
    lines = read_lines(folder)
    known: dict[str, set[str]] = defaultdict(set)
    for lang, family in FAMILIES.items():
        weights = word_weights(lang, folder, lines)
        known[family].update(map(key_of, weights))
        save(lang, list(weights.elements()), ORDER, NGRAMS)
    for family, words in known.items():
        fit_loans(family, lines, words)


if __name__ == "__main__":
    main()
