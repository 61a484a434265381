"""Differences that can be settled together: some people accepted links there, and the others said nothing."""

from collections.abc import Iterable
from typing import NamedTuple

from alignui.teams.adjudication import Item
from alignui.teams.comparing import Comparison, digest


class Group(NamedTuple):
    people: tuple[int, ...]  # who accepted the links; nobody, if they are given up
    items: list[Item]

    @property
    def digest(self) -> str:
        return digest([(item.passage.key, item.passage.versions_digest) for item in self.items])


def groups(comparison: Comparison, items: Iterable[Item]) -> list[Group]:
    """A difference is left out, to be looked at, if anybody else has changed, flagged or commented on a link there."""
    found: dict[tuple[int, ...], list[Item]] = {}
    for item in items:
        if not item.open or item.same_versions or item.own_work or any(link.flagged for link in item.gold):
            continue
        passage = item.passage
        people = tuple(person for person, version in enumerate(passage.versions) if version)
        objectors = {remark.person for remark in passage.remarks}
        objectors |= {person for person, points in enumerate(comparison.changed) if points & passage.points}
        alike = len({frozenset(link.content for link in passage.versions[person]) for person in people}) <= 1
        if alike and (passage.given_up or objectors <= set(people)):
            found.setdefault(people, []).append(item)
    return [Group(people, each) for people, each in found.items()]
