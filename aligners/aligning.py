"""Aligning from Python: texts in, pairs of text out."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

from aligners.arrays import Arrays
from aligners.bitext import Bead, Bitext, Sentence
from aligners.errors import InputError
from aligners.formats.base import File, Reading, naming
from aligners.formats.texts import read_text
from aligners.learning.model_file import read_model
from aligners.methods import DEFAULT, get_method
from aligners.methods.base import Progress, Resources, quietly
from aligners.running import align_corpus
from aligners.text.languages import get_language
from aligners.text.sentences import split_text

Text = str | PathLike[str] | Iterable[str]  # running text, a file, or sentences
Dictionary = str | PathLike[str] | Mapping[str, str] | Iterable[tuple[str, str]]
Model = str | PathLike[str] | Arrays


class AlignedPair(NamedTuple):
    """A link with its text. Either side may be empty."""

    source: tuple[int, ...]  # sentence numbers, from 0
    target: tuple[int, ...]
    confidence: float | None
    source_text: str
    target_text: str

    @property
    def bead(self) -> Bead:
        return self.source, self.target


def align(
    source: Text, target: Text, langs: tuple[str, str], *, pivot: Text | None = None, **options: Any
) -> list[AlignedPair]:
    """Align a text with its translation. Each is a string, a Path or a list of sentences. Options: see `align_many`."""
    return align_many([(source, target) if pivot is None else (source, target, pivot)], langs, **options)[0]


def align_many(
    documents: Iterable[Sequence[Text]],
    langs: tuple[str, str],
    *,
    method: str | None = None,
    parameters: Mapping[str, object] | None = None,
    dictionary: Dictionary | None = None,
    model: Model | None = None,
    pivot_lang: str = "",
    presplit: bool = False,
    progress: Progress = quietly,
) -> list[list[AlignedPair]]:
    """Align (source, target) or (source, target, pivot) documents, learning from all of them."""
    if isinstance(langs, str) or len(langs) != 2:
        raise InputError(f'langs must be two language codes, such as ("te", "kn"), not {langs!r}.')
    method = chosen_method(method, pivot=bool(pivot_lang))
    bitexts = []
    for texts in documents:
        if len(texts) > 2 and not pivot_lang:
            raise InputError("A pivot text needs pivot_lang, the code of its language.")
        sides = zip(texts, (*langs, pivot_lang), ("source", "target", "pivot"), strict=False)
        source, target, pivot, *_ = [*(_sentences(text, lang, side, presplit) for text, lang, side in sides), []]
        bitexts.append(Bitext(source, target, (langs[0], langs[1]), pivot=pivot, pivot_lang=pivot_lang))
    resources = load_resources(method, langs, dictionary, model)
    result = align_corpus(bitexts, method=method, parameters=parameters, resources=resources, progress=progress)
    return [
        [
            AlignedPair(*link[:3], _joined(bitext.source, link.source), _joined(bitext.target, link.target))
            for link in links
        ]
        for bitext, links in zip(bitexts, result.alignments, strict=True)
    ]


def chosen_method(name: str | None, *, pivot: bool) -> str:
    """A third text means the method that uses one, unless another is named, which would ignore it."""
    if name and pivot and not get_method(name).needs_pivot:
        raise InputError(f"{name} makes no use of a third text. Leave the pivot out, or use the method “pivot”.")
    return name or ("pivot" if pivot else DEFAULT)


def load_resources(
    method: str, langs: tuple[str, str], dictionary: Dictionary | None = None, model: Model | None = None
) -> Resources:
    """From files, or from what is already in memory."""
    if isinstance(dictionary, str | PathLike):
        from aligners.formats.dictionary import read_dictionary

        dictionary = read_dictionary(File.at(fspath(dictionary)), langs)
    if model is not None and not get_method(method).train:
        raise InputError(f"{method} is not trained, so it takes no model.")
    if isinstance(model, str | PathLike):
        with naming(fspath(model)):
            model = read_model(Path(model).read_bytes()).check(method, langs)
    entries = dictionary.items() if isinstance(dictionary, Mapping) else dictionary or ()
    return Resources(dictionary=list(entries), model=model)


def _sentences(text: Text, lang: str, side: str, presplit: bool) -> list[Sentence]:
    get_language(lang)
    if isinstance(text, PathLike):
        return list(read_text(File.at(fspath(text)), Reading(lang, presplit)).sentences)
    parts = [text] if isinstance(text, str) else list(text)
    if not all(isinstance(part, str) and "\0" not in part for part in parts):
        raise InputError(f"The {side} is not text. Give a string, a list of strings or the Path of a file.")
    if not any(part.strip() for part in parts):
        raise InputError(f"The {side} is empty.")
    if isinstance(text, str):
        return list(split_text(text, lang, presplit=presplit).sentences)
    return [Sentence(part.strip()) for part in parts]


def _joined(sentences: Sequence[Sentence], numbers: Iterable[int]) -> str:
    return " ".join(sentences[number].text for number in numbers)
