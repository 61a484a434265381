"""What the page of differences shows."""

from collections.abc import Sequence
from typing import NamedTuple

from alignui.editor.models import State
from alignui.editor.rows import FullLink
from alignui.editor.tables import full_links
from alignui.teams.adjudication import Adjudication, Choice, Item
from alignui.teams.comparing import Passage, Remark
from alignui.teams.settlements import unpack_links, what_was_done
from alignui.teams.settling import GOLD, REPLACED
from alignui.teams.unopposed import groups


class Tally:
    """A document's passages, by how far their settling has come."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.open = [item for item in items if item.open]
        settled = [(item, item.last) for item in items if item.settled and item.last and any(item.passage.versions)]
        settled.sort(key=lambda each: -each[1].operation)  # a slip is most likely the last choice
        self.settled = [
            item for item, last in settled if not item.passage.agreed or last.choice in (Choice.VERSION, Choice.GOLD)
        ]
        self.replaced = [item for item, last in settled if last.replaced]
        self.differences = len(self.open) + len(self.settled)
        waiting = [item for item in items if item.waiting]
        self.waiting = bool(waiting)
        self.waiting_links = sum(_links(item.passage) for item in waiting if not item.settled)
        self.waiting_remarks = sum(len(item.new_remarks) for item in waiting)
        self.agreed_links = sum(_links(item.passage) for item in items if item.passage.agreed)


def _links(agreed: Passage) -> int:
    return sum(link.state == State.ACCEPTED for link in agreed.versions[0])


class Offer(NamedTuple):
    """To settle a group of differences together."""

    digest: str
    size: int
    people: list[int]  # the ids of those who accepted the links
    layer: int  # that has them, or that lacks them if nobody does


def offers(case: Adjudication, items: Sequence[Item]) -> list[Offer]:
    found = []
    for group in groups(case.comparison, items):
        layers = [case.layers[person] for person in group.people]
        if len(group.items) > 1:
            people = [layer.owner_id or 0 for layer in layers]
            found.append(Offer(group.digest, len(group.items), people, (layers or case.layers)[0].pk))
    return found


class Version(NamedTuple):
    value: int | str  # what choosing it sends
    name: str
    links: list[FullLink]
    partial: bool = False
    chosen: bool = False
    remarks: Sequence[Remark] = ()

    @property
    def is_gold(self) -> bool:
        return self.value in (GOLD, REPLACED)


class Card(NamedTuple):
    item: Item
    versions: list[Version]
    decision: str  # the last one, in words, even if it has lapsed
    before: FullLink | None
    after: FullLink | None
    flags: list[str]  # the comments of the gold's flagged links


def cards(case: Adjudication, items: Sequence[Item], names: dict[int, str]) -> list[Card]:
    everything = case.comparison.passages
    places = {passage.key: place for place, passage in enumerate(everything)}
    beside = [
        [
            everything[at] if 0 <= at < len(everything) and everything[at].agreed else None
            for at in (place - 1, place + 1)
        ]
        for place in (places.get(item.passage.key, -2) for item in items)  # a link given up has none
    ]
    context = case.links_of(0, [passage for pair in beside for passage in pair if passage])
    theirs = [case.links_of(person, [item.passage for item in items]) for person in range(len(case.layers))]
    keys = {link.key for item in items for link in item.gold}
    gold = {link.key: link for link in full_links(case.gold, keys)} if case.gold else {}
    found = []
    for item, pair in zip(items, beside, strict=True):
        versions = [_of_person(case, item, person, links, names) for person, links in enumerate(theirs)]
        before, after = (context.get(passage.versions[0][0].key) if passage else None for passage in pair)
        flags = [gold[link.key].comment for link in item.gold if link.flagged and link.key in gold]
        found.append(Card(item, versions + _of_gold(item, gold), _decision(item, names), before, after, flags))
    return found


def _of_person(
    case: Adjudication, item: Item, person: int, links: dict[int, FullLink], names: dict[int, str]
) -> Version:
    layer, passage, last = case.layers[person], item.passage, item.last if item.settled else None
    return Version(
        layer.pk,
        names[layer.owner_id or 0],
        [links[link.key] for link in passage.versions[person] if link.key in links],
        partial=not passage.finished_by(person),
        chosen=last is not None and (last.choice == Choice.AGREED or last.author_id == layer.owner_id),
        remarks=[remark for remark in passage.remarks if remark.person == person],
    )


def _of_gold(item: Item, gold: dict[int, FullLink]) -> list[Version]:
    versions = []
    if item.own_work or item.passage.given_up or (item.same_versions and not item.holds_a_version):
        links = [gold[link.key] for link in item.gold_version if link.key in gold]
        partial = not item.passage.points <= {point for link in item.gold_version for point in link.points()}
        versions.append(Version(GOLD, "In the gold", links, partial, chosen=item.settled))
    if item.last and item.last.replaced:
        versions.append(Version(REPLACED, "In the gold before", unpack_links(item.last.replaced)))
    return versions


def _decision(item: Item, names: dict[int, str]) -> str:
    if not item.last:
        return ""
    if item.last.choice == Choice.UNRECORDED:
        return "This was settled before decisions were recorded"
    return f"{names[item.last.user_id or 0]} {what_was_done(item.last, names)}"
