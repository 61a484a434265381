"""Making the gold from independent alignments: what all agree on goes in, and a reviewer settles the rest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from aligners.errors import InputError
from alignui.accounts.names import display_names
from alignui.corpora.memory import in_bulk
from alignui.editor.changes import Change
from alignui.editor.edits.base import Conflict, Desk, Edit, counted
from alignui.editor.layers import gold_layer
from alignui.editor.models import State
from alignui.editor.operations import apply
from alignui.editor.rows import Row, Sides
from alignui.editor.tables import batches, full_links
from alignui.teams.adjudication import Adjudication, Choice, Item, compared_layers
from alignui.teams.comparing import DECIDED, Passage
from alignui.teams.independent import lock_layers
from alignui.teams.models import Settlement
from alignui.teams.settlements import loses_work, pack_links, record, unpack_links, what_was_done
from alignui.teams.taking import Step, plan
from alignui.teams.unopposed import groups

# What can be chosen beside a person's layer: the gold as it is, and as it was before settling replaced it.
GOLD, REPLACED = "gold", "replaced"


@dataclass(frozen=True, kw_only=True)
class Settle(Edit):
    """It is planned under the gold's lock, and always logged, so that undoing it takes its decisions back."""

    kind = "settle"
    takes = (0, 0)
    public = False

    change: Change

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        return self.change


class Shown(NamedTuple):
    """What a reviewer was looking at when they chose."""

    versions_digest: str
    revision: int  # of the gold


class Taken(NamedTuple):
    links: int = 0  # that the gold did not have
    remarks: int = 0
    replacing: int = 0  # passages in which someone's work in the gold made way


class Written(NamedTuple):
    settlements: list[Settlement]
    items: list[Item]  # those of the steps, as they stand afterwards


class Settler:
    """A reviewer at work on one document."""

    def __init__(self, case: Adjudication, user: User) -> None:
        self.case, self.user, self.names = case, user, display_names()
        self.gold = case.gold = case.gold or gold_layer(case.document)

    @in_bulk()
    def take_agreed(self) -> Taken:
        """Put in all that needs no choice."""
        total = Taken()
        for passages in batches(self.case.passages):
            with self._locked():  # a batch at a time, so that a book never holds up other people's editing
                if items := [item for item in self.case.items(passages) if item.waiting]:
                    total = Taken(*map(sum, zip(total, self._take_agreed(items), strict=True)))
        return total

    def settle(self, key: int, version: int | str, shown: Shown | None = None) -> Settlement:
        """Choose a layer by its id, GOLD or REPLACED. Nothing is replaced that the reviewer may not have seen."""
        passages = (each for each in self.case.passages if each.given_up or any(each.versions))
        passage = next((each for each in passages if each.key == key), None)
        if not passage or (shown and shown.versions_digest != passage.versions_digest):
            raise Conflict("That passage has changed since you saw it, so nothing was taken. Look at it again.")
        with self._locked():
            (item,) = self.case.items([passage])
            self._refuse_if_overtaken(item, shown)
            (step,), means = self._steps([item], version)
            return self._write([step._replace(looked_at=True)], f"Settled a difference {means}").settlements[0]

    @in_bulk()
    def settle_together(self, digest: str, version: int | str) -> int:
        """Make one choice for a whole group of `unopposed` differences. Gives their number."""
        comparison, count = self.case.comparison, 0
        group = next((each for each in groups(comparison, self.case.items()) if each.digest == digest), None)
        if not group:
            raise Conflict("Some of those differences were settled or changed meanwhile, so nothing was done.")
        for passages in batches(item.passage for item in group.items):
            with self._locked():
                if items := [item for each in groups(comparison, self.case.items(passages)) for item in each.items]:
                    steps, means = self._steps(items, version)
                    self._write(steps, f"Settled {counted(len(steps), 'difference')} together {means}")
                    count += len(steps)
        return count

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with transaction.atomic():
            lock_layers(self.case.document)
            compared = [(layer.pk, layer.revision, True) for layer in self.case.layers]
            if list(compared_layers(self.case.document).values_list("pk", "revision", "closed")) != compared:
                raise Conflict("An alignment was handed back or withdrawn just now. Look at the document again.")
            yield

    def _take_agreed(self, items: Sequence[Item]) -> Taken:
        new = [item.passage for item in items if not item.settled]
        links = [
            self.case.links_of(person, [passage for passage in new if _fullest(passage) == person])
            for person in range(len(self.case.layers))
        ]
        steps = []
        for item in items:
            person = _fullest(item.passage)
            if item.settled or not item.passage.versions[person]:
                steps.append(Step(item, None, None if item.settled else Choice.AGREED))
                continue
            version = item.passage.versions[person]
            steps.append(Step(item, [links[person][link.key] for link in version], Choice.AGREED))
        taking = sum(step.links is not None for step in steps)
        summary = f"Settled {counted(taking, 'passage')} as agreed" if taking else "Brought in flags and comments"
        made, now = self._write(steps, summary)
        replacing = sum(
            each.replaced != (item.last.replaced if item.last else []) for item, each in zip(items, made, strict=False)
        )
        # Counted afterwards, since a link that an audit found wrong is not let back in unread.
        added = len(_accepted(now) - _accepted(items))
        return Taken(added, sum(len(item.new_remarks) for item in items), replacing)

    def _refuse_if_overtaken(self, item: Item, shown: Shown | None) -> None:
        last, seen = item.last, shown.revision if shown else -1
        if last and item.settled and last.operation > seen:
            who = "You" if last.user_id == self.user.pk else self.names.get(last.user_id or 0, "Someone")
            raise Conflict(
                f"{who} {what_was_done(last, self.names)} after this page was shown, so your choice was not taken. "
                "To change that, show the settled."
            )
        newer = self.gold.operations.filter(number__in=[link.version for link in item.gold_version], number__gt=seen)
        # One's own work may be replaced unseen, since it is kept to be put back: that is Neither, then Back.
        unseen = newer.exclude(kind=Settle.kind)
        if shown and (operation := unseen.exclude(user=self.user).exclude(user=None).last()):
            raise Conflict(
                f"{self.names[operation.user_id or 0]} changed the gold there after this page was shown, "
                "so your choice was not taken. Look at it again."
            )

    def _steps(self, items: Sequence[Item], version: int | str) -> tuple[list[Step], str]:
        """And, for the history, by what means they settle it."""
        if version == GOLD:
            return [Step(item, None, Choice.GOLD) for item in items], "by keeping the gold’s own links"
        if version == REPLACED and len(items) == 1 and (last := items[0].last) and last.replaced:
            return [Step(items[0], unpack_links(last.replaced), Choice.GOLD)], "by putting back the gold’s own links"
        for person, layer in enumerate(self.case.layers):
            if layer.pk == version:
                links = self.case.links_of(person, [item.passage for item in items])
                theirs = ((item, [links[link.key] for link in item.passage.versions[person]]) for item in items)
                steps = [Step(item, each, Choice.VERSION, layer.owner_id) for item, each in theirs]
                if items[0].passage.given_up:
                    return steps, "by taking out what nobody’s alignment has any more"
                return steps, f"with the version of {self.names[layer.owner_id or 0]}"
        raise InputError("That version is no longer there, so nothing was taken.")

    def _write(self, steps: Sequence[Step], summary: str) -> Written:
        """One operation of the gold, and a record for each step."""
        gold = self.gold
        at_risk = {link.key for step in steps if step.links is not None for link in step.item.gold_version}
        former = {link.key: link for link in full_links(gold, at_risk)}
        brought = set(chain.from_iterable(gold.settlements.exclude(wording=[]).values_list("wording", flat=True)))
        owners = [self.names[layer.owner_id or 0] for layer in self.case.layers]
        change = replace(plan(gold, steps, self.user.pk, owners, brought), summary=summary)
        operation = apply(gold, self.user, Settle(change=change), realign=False)
        assert operation
        made = {"gold": gold, "operation": operation.number, "user": self.user, "at": operation.at}
        now = self.case.items([step.item.passage for step in steps])
        settlements = []
        for step, item in zip(steps, now, strict=True):
            settlements.append(settlement := record(step, item, made))
            if step.links is not None and loses_work(step.item, item.gold, brought):
                settlement.replaced = pack_links([former[link.key] for link in step.item.gold_version])
            if step.choice == Choice.GOLD:
                settlements += self._covered(item, made)
        return Written(Settlement.objects.bulk_create(settlements), now)

    def _covered(self, kept: Item, made: dict[str, Any]) -> list[Settlement]:
        """A reviewer's own link may take in agreed ones beside the difference. They need not say so again."""
        beside = {key: each for link in kept.gold_version for key, each in self.case.overlapped(link).items()}
        held = {point for link in kept.gold if link.state in DECIDED for point in link.points()}
        within = [each for each in beside.values() if each.agreed and each is not kept.passage and each.points <= held]
        found = []
        for item in (item for batch in batches(within) for item in self.case.items(batch) if not item.settled):
            found.append(settlement := record(Step(item, None, Choice.GOLD), item, made))
            if item.passage.remarks:  # which this operation did not bring
                settlement.remarks_digest = item.last.remarks_digest if item.last else ""
        return found


def _accepted(items: Sequence[Item]) -> set[Sides]:
    return {link.extent for item in items for link in item.gold if link.state == State.ACCEPTED}


def _fullest(passage: Passage) -> int:
    """Of people who agree, the first who also linked the words."""
    return next((person for person, links in enumerate(passage.versions) if any(each.has_words for each in links)), 0)
