"""What a corpus has taught, and what people say of it. Their verdicts go to the dictionary that all aligners read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from aligners.errors import InputError
from aligners.text.words import match_key
from aligners.words.tokens import is_word, tokens
from alignui.corpora.access import Person
from alignui.corpora.models import Corpus, DictionaryEntry
from alignui.editor.access import readable_gold
from alignui.words.marking import Hit, Phrase, hit_in
from alignui.words.models import LONGEST_WORD, Translation, WordModel
from alignui.words.postings import form_code, stemmers_of
from alignui.words.reading import shown_at
from alignui.words.upkeep import after_verdict

Verdict = DictionaryEntry.Verdict
Listing = Literal["learnt", "confirmed", "rejected"]
Stems = tuple[int, int]

SHARING = 4  # words shown on each side that share a translation with an entry


class Entry(NamedTuple):
    source: str
    target: str
    count: int = 0  # type: ignore[assignment]
    forward: float | None = None
    backward: float | None = None
    verdict: str = ""
    other_sources: Sequence[str] = ()  # that have the same translation
    other_targets: Sequence[str] = ()

    @property
    def name(self) -> str:
        """For the ids of its buttons, by which the focus stays where it was."""
        return f"{form_code(self.source)}-{form_code(self.target)}"


class Lexicon:
    """It can be sliced for its entries, commonest first, so that a paginator takes it."""

    def __init__(self, corpus: Corpus, query: str = "", listing: Listing = "learnt") -> None:
        self.corpus, self.stemmers = corpus, stemmers_of(corpus)
        self.learnt = Translation.objects.filter(
            corpus=corpus, edition=WordModel.objects.filter(corpus=corpus).values("edition")[:1]
        )
        self.judged = {self.stems(entry.source, entry.target): entry for entry in _verdicts(corpus)}
        word = match_key(query.strip().replace("\0", ""))[:LONGEST_WORD]
        source, target = self.stems(word, word)
        self._rows: QuerySet[Translation] | list[DictionaryEntry]
        if listing == "learnt":
            starts = Q(source__istartswith=word) | Q(target__istartswith=word)
            wanted = Q(source_stem=source) | Q(target_stem=target) | starts if word else Q()
            self._rows = self.learnt.filter(wanted).order_by("-count", "pk")
        else:
            self._rows = [
                entry
                for stems, entry in reversed(self.judged.items())
                if entry.verdict == listing
                and (source == stems[0] or target == stems[1] or word in entry.source or word in entry.target)
            ]

    def __len__(self) -> int:
        return len(self._rows) if isinstance(self._rows, list) else self._rows.count()

    def __getitem__(self, part: slice) -> list[Entry]:
        return self._entries([(row.source, row.target) for row in self._rows[part]])

    def stems(self, source: str, target: str) -> Stems:
        return self.stemmers[0].code(source), self.stemmers[1].code(target)

    def entry(self, source: str, target: str) -> Entry:
        return self._entries([(source, target)])[0]

    def _entries(self, pairs: Sequence[tuple[str, str]]) -> list[Entry]:
        keys = [self.stems(*pair) for pair in pairs]
        by_source, by_target, found = defaultdict(list), defaultdict(list), {}
        sources = self.learnt.filter(source_stem__in=[key[0] for key in keys])
        targets = self.learnt.filter(target_stem__in=[key[1] for key in keys])
        for row in sorted(sources.union(targets, all=True), key=lambda row: (-row.count, row.pk)):
            if (key := (row.source_stem, row.target_stem)) not in found:
                found[key] = row
                if self._verdict(key) != Verdict.REJECTED:
                    by_source[key[0]].append(row)
                    by_target[key[1]].append(row)
        entries = []
        for pair, key in zip(pairs, keys, strict=True):
            known = found.get(key)
            entry = Entry(*(getattr(known, name) for name in Entry._fields[:5])) if known else Entry(*pair)
            entries.append(
                entry._replace(
                    verdict=self._verdict(key),
                    other_sources=[row.source for row in by_target[key[1]] if row is not known][:SHARING],
                    other_targets=[row.target for row in by_source[key[0]] if row is not known][:SHARING],
                )
            )
        return entries

    def _verdict(self, key: Stems) -> str:
        return self.judged[key].verdict if key in self.judged else ""

    def examples(self, user: Person, source: str, target: str) -> list[Hit]:
        stems = self.stems(source, target)
        rows = self.learnt.filter(source_stem=stems[0], target_stem=stems[1])
        shown = shown_at(readable_gold(user, self.corpus), rows.values_list("examples", flat=True).first() or [])
        if not shown:
            return []
        phrase = Phrase.of(source, 0, self.stemmers, by_stem=True)
        return [hit for each in shown.values() if (hit := hit_in(each, phrase))]

    def tsv(self) -> Iterator[str]:
        """What was learnt leaves out what was rejected, so that the file can serve as a dictionary."""
        source, target = self.corpus.langs
        yield f"{source}\t{target}\tcount\tforward probability\tbackward probability\tverdict\n"
        if isinstance(self._rows, list):
            entries = (entry for start in range(0, len(self), 400) for entry in self[start : start + 400])
        else:
            rows = self._rows.values_list("source_stem", "target_stem", *Entry._fields[:5])
            entries = (
                Entry(*row[2:])._replace(verdict=verdict)
                for row in rows.iterator()
                if (verdict := self._verdict(row[:2])) != Verdict.REJECTED
            )
        for entry in entries:
            shares = [f"{share:.3f}" if share else "" for share in (entry.forward, entry.backward)]
            yield "\t".join([entry.source, entry.target, str(entry.count), *shares, entry.verdict]) + "\n"


def judge(corpus: Corpus, source: str, target: str, verdict: str) -> Entry:
    """Confirm or reject a pair of words, in all their forms. An empty verdict takes the last one back."""
    if verdict not in ("", Verdict.CONFIRMED, Verdict.REJECTED):
        raise InputError(f"The verdict must be “confirmed”, “rejected” or empty, not “{verdict[:30]}”.")
    for word in (source, target):
        if tokens(word) != [word] or not is_word(word) or len(match_key(word)) > LONGEST_WORD:
            raise InputError(f"“{word[:30]}” is not one word.")
    source, target = match_key(source), match_key(target)
    lexicon = Lexicon(corpus)
    stems = lexicon.stems(source, target)
    with transaction.atomic():
        Corpus.objects.select_for_update().values_list("pk").get(pk=corpus.pk)  # one verdict at a time
        earlier = [entry for entry in _verdicts(corpus) if lexicon.stems(entry.source, entry.target) == stems]
        if is_news := [entry.verdict for entry in earlier] != [verdict] * bool(verdict):
            corpus.dictionary.filter(pk__in=[entry.pk for entry in earlier]).delete()
            if verdict:
                corpus.dictionary.create(source=source, target=target, verdict=verdict)
    if is_news:
        after_verdict(corpus)
    return Lexicon(corpus).entry(source, target)


def _verdicts(corpus: Corpus) -> QuerySet[DictionaryEntry]:
    """They are rows of their own, beside any uploaded entry for the same words."""
    return corpus.dictionary.exclude(verdict=Verdict.UPLOADED).order_by("pk")
