"""What a person has typed and ticked in a preview. It is kept, since most of the preview's buttons draw it anew."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.http import QueryDict

from alignui.corpora.forms import DetailsForm
from alignui.corpora.importing.models import Draft, Upload

_LONGEST = 500


def remember(upload: Upload, given: QueryDict) -> None:
    drafts = Draft.objects.filter(part__upload=upload).order_by("pk").only("part", "title", "warnings")
    titles, ticks, ticked = {}, {}, set(given.getlist("draft"))
    for place, draft in _with_places(list(drafts)):
        if (title := given.get(f"title-{draft.pk}")) is not None:
            ticks[_tick_key(place, draft)] = str(draft.pk) in ticked
            if title != draft.title:
                titles[place] = _storable(title)
    fields = {name: _storable(given.get(name, "")) for name in ("links", *DetailsForm.base_fields)}
    upload.choices = {"titles": titles, "ticks": ticks, "fields": fields}
    Upload.objects.filter(pk=upload.pk).update(choices=upload.choices)


def recall(upload: Upload, drafts: Sequence[Draft], usually_ticked: set[int]) -> set[int]:
    """Gives the drafts the titles that were typed for them. Returns the ids of those that are ticked."""
    titles, ticks = upload.choices.get("titles", {}), upload.choices.get("ticks", {})
    ticked = set()
    for place, draft in _with_places(drafts):
        draft.title = titles.get(place, draft.title)
        if ticks.get(_tick_key(place, draft), draft.pk in usually_ticked):
            ticked.add(draft.pk)
    return ticked


def _tick_key(place: str, draft: Draft) -> str:
    """A tick lapses when another reading brings a warning, or takes it away."""
    return place + "!" * bool(draft.warnings)


def _with_places(drafts: Sequence[Draft]) -> Iterator[tuple[str, Draft]]:
    """A draft that is read again has a new id, but the same place in its part."""
    counts: Counter[int] = Counter()
    for draft in drafts:
        counts[draft.part_id] += 1
        yield f"{draft.part_id}.{counts[draft.part_id]}", draft


def _storable(text: str) -> str:
    return text.replace("\0", "")[:_LONGEST]
