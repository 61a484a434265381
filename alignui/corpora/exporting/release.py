"""A release: the gold split by document into train, dev and test, with monolingual text and a data card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from django.db.models import Count, Q
from django.template.loader import render_to_string
from django.utils import timezone

from aligners.errors import InputError
from aligners.formats import write_files
from aligners.formats.base import Export, Pair, encoded, one_line
from aligners.formats.csv import spreadsheet_line
from aligners.formats.zips import safe_name, zipped
from aligners.text.words import words
from aligners.version import VERSION
from alignui.corpora.exporting.gold import Choice, Download, chosen_links
from alignui.editor.models import How, Layer, Mark, State

SPLITS = ("test", "dev", "train")  # a pair that several have stays in the first


@dataclass
class Tally:
    """What has been written so far, for the data card."""

    first_seen: dict[bytes, str] = field(default_factory=dict)
    pairs: Counter[int] = field(default_factory=Counter)  # by layer
    hows: Counter[str] = field(default_factory=Counter)
    words: Counter[tuple[str, int]] = field(default_factory=Counter)  # by split and side
    monolingual: Counter[str] = field(default_factory=Counter)
    repeated: int = 0


def deal(layers: Sequence[Layer], sizes: dict[int, int], shares: dict[str, float]) -> dict[str, list[Layer]]:
    """Whole documents go to test and to dev, as near to their shares of the pairs as may be; the rest to train."""
    # In an order that looks random but is the same each time, so that a corpus which grows keeps much the same test.
    left = sorted(
        layers, key=lambda layer: blake2b(f"{layer.document.title}{layer.document.created_at}".encode()).digest()
    )
    splits: dict[str, list[Layer]] = {}
    for split in SPLITS[:2]:
        room = wanted = shares[split] * sum(sizes.values())
        chosen: list[Layer] = []
        with_pairs = [layer for layer in left if sizes[layer.pk]]
        for layer in with_pairs:
            if sizes[layer.pk] <= room + 0.1 * wanted and room > 0 and len(chosen) + 1 < len(with_pairs):
                chosen.append(layer)
                room -= sizes[layer.pk]
        if wanted and not chosen and len(with_pairs) > 1:
            chosen = [min(with_pairs, key=lambda layer: sizes[layer.pk])]
        splits[split] = chosen
        taken = {layer.pk for layer in chosen}
        left = [layer for layer in left if layer.pk not in taken]
    split_of = {layer.pk: split for split, each in splits.items() for layer in each}
    return {split: [layer for layer in layers if split_of.get(layer.pk, "train") == split] for split in SPLITS}


def release(choice: Choice, *, dev: float = 0.1, test: float = 0.1) -> Download:
    is_pair = Q(links__state=State.ACCEPTED, links__source_count__gt=0, links__target_count__gt=0)
    counted = choice.layers().annotate(size=Count("links", filter=is_pair & ~Q(links__mark=Mark.MISTRANSLATED)))
    sizes = dict(counted.values_list("pk", "size"))
    if not any(sizes.values()):
        raise InputError("There are no accepted links to release yet.")
    if not (dev >= 0 and test >= 0 and dev + test < 1):
        raise InputError("Dev and test together must be less than the whole.")
    splits = deal(list(choice.layers()), sizes, {"dev": dev, "test": test})
    name = f"{safe_name(choice.corpus.name)} {timezone.now():%Y-%m-%d}"
    return Download(
        f"{name}.zip", zipped(_files(Choice(choice.corpus, choice.documents, reader=choice.reader), splits))
    )


def _files(choice: Choice, splits: dict[str, list[Layer]]) -> Iterator[tuple[str, Iterator[bytes]]]:
    tally, langs = Tally(), choice.corpus.langs
    for split in SPLITS:
        for suffix, chunks in write_files("moses", Export(_pairs(choice, split, splits[split], tally), langs)).items():
            yield split + suffix, chunks
    for split in SPLITS:
        for side, lang in enumerate(langs):
            yield f"monolingual/{split}.{lang}", encoded(_monolingual(splits[split], side, lang, tally))
    yield "documents.tsv", encoded(_documents(splits, tally))
    yield "README.md", encoded([_card(choice, splits, tally)])


def _pairs(choice: Choice, split: str, layers: Sequence[Layer], tally: Tally) -> Iterator[Pair]:
    for layer in layers:
        for link in chosen_links(choice, layer):
            if link.source and link.target:
                pair = Pair(*link.texts)
                sides = words(pair.source), words(pair.target)  # blind to case, spacing, punctuation and joiners
                key = blake2b("\t".join(map("".join, sides)).encode(), digest_size=12).digest()
                if tally.first_seen.setdefault(key, split) != split:
                    tally.repeated += 1
                    continue
                tally.pairs[layer.pk] += 1
                tally.hows[link.how] += 1
                tally.words.update({(split, side): len(each) for side, each in enumerate(sides)})
                yield pair


def _monolingual(layers: Sequence[Layer], side: int, lang: str, tally: Tally) -> Iterator[str]:
    """Every sentence, aligned or not, with a blank line after each document."""
    for layer in layers:
        not_text = layer.links.filter(state=State.NOT_TEXT).values("key")
        sentences = layer.sentences.filter(side=side).exclude(link_key__in=not_text).order_by("start")
        for text in sentences.values_list("text", flat=True).iterator():
            tally.monolingual[lang] += 1
            yield one_line(text) + "\n"
        yield "\n"


def _documents(splits: dict[str, list[Layer]], tally: Tally) -> Iterator[str]:
    yield "split\tpairs\ttitle\tgenre\tsource\tdate\tlicence\n"
    for split in SPLITS:
        for layer in splits[split]:
            document = layer.document
            row = (
                split,
                tally.pairs[layer.pk],
                document.title,
                document.genre,
                document.source,
                document.date,
                document.licence,
            )
            yield spreadsheet_line("" if cell is None else cell for cell in row)


def _card(choice: Choice, splits: dict[str, list[Layer]], tally: Tally) -> str:
    layers = [layer for split in SPLITS for layer in splits[split]]

    def pairs_in(split: str) -> int:
        return sum(tally.pairs[layer.pk] for layer in splits[split])

    def by(name: str) -> list[tuple[str, int, int]]:
        documents: Counter[str] = Counter()
        pairs: Counter[str] = Counter()
        for layer in layers:
            value = _plain(getattr(layer.document, name)) or "Not stated"
            documents[value] += 1
            pairs[value] += tally.pairs[layer.pk]
        return [(value, documents[value], count) for value, count in pairs.most_common()]

    context = {
        "corpus": choice.corpus,
        "name": _plain(choice.corpus.name),
        "description": _plain(choice.corpus.description),
        "version": VERSION,
        "splits": [
            (split, len(splits[split]), pairs_in(split), tally.words[split, 0], tally.words[split, 1])
            for split in reversed(SPLITS)
        ],
        "breakdowns": [(name.capitalize(), by(name)) for name in ("genre", "source", "licence")],
        "hows": [(How(how).label, count) for how, count in tally.hows.most_common()],
        "monolingual": [(lang, tally.monolingual[lang]) for lang in choice.corpus.langs],
        "repeated": tally.repeated,
        "hidden": choice.hidden_count(),
    }
    return render_to_string("exporting/data_card.md", context)


def _plain(text: str) -> str:
    """Users' words, which Markdown must not take for markup."""
    return "".join(f"\\{mark}" if mark in "\\`*_[]<>|#&" else mark for mark in one_line(text))
