"""A corpus's uploaded dictionary."""

from django.db import transaction
from django.db.models import QuerySet

from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.base import File
from aligners.formats.dictionary import read_dictionary
from alignui.corpora.models import Corpus, DictionaryEntry
from alignui.editor.tables import batches
from alignui.runs.aligning import learn_in_background

_ENTRY_LENGTH = 200


def uploaded_entries(corpus: Corpus) -> QuerySet[DictionaryEntry]:
    return corpus.dictionary.filter(verdict=DictionaryEntry.Verdict.UPLOADED)


def remove_dictionary(corpus: Corpus) -> int:
    if removed := uploaded_entries(corpus).delete()[0]:
        learn_in_background(corpus, None)
    return removed


def add_dictionary(corpus: Corpus, file: File) -> str:
    """People's verdicts on the same pairs stand. Says what it did."""
    entries = read_dictionary(file, corpus.langs)
    fitting = [entry for entry in entries if max(map(len, entry)) <= _ENTRY_LENGTH]
    known = set(uploaded_entries(corpus).values_list("source", "target"))
    new = [entry for entry in fitting if entry not in known]
    if len(known) + len(new) > limits.DICTIONARY_ENTRIES:
        raise InputError(
            f"{file.name}: The dictionary would have {len(known) + len(new):,} entries, "
            f"and the limit is {limits.DICTIONARY_ENTRIES:,}."
        )
    # In short transactions, for the sake of those who are editing. Adding the file again completes a part.
    for batch in batches(new, 10_000):
        rows = [DictionaryEntry(corpus=corpus, source=one, target=other, verdict="uploaded") for one, other in batch]
        with transaction.atomic():
            DictionaryEntry.objects.bulk_create(rows, ignore_conflicts=True)
    if new:
        learn_in_background(corpus, None)  # realignment sees the dictionary only through what was learnt
    counts = {
        "Entries added": len(new),
        "Known already": len(fitting) - len(new),
        f"Left out for being over {_ENTRY_LENGTH} characters": len(entries) - len(fitting),
    }
    return " ".join(f"{label}: {count:,}." for label, count in counts.items() if count)
