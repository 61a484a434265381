"""Links that settling put into the gold, and that nobody's alignment has any more.

After a hand-back or a withdrawal there may be no accepted link left in their place, and so nothing to compare. They
would stay gold unseen, so each is made a passage of its own, which lasts until a reviewer decides about it.
"""

from alignui.editor.models import Layer
from alignui.editor.rows import Point
from alignui.editor.tables import batches
from alignui.teams.comparing import DECIDED, GIVEN_UP, Comparison, Decision, Passage, group_numbers, read_decisions
from alignui.teams.models import Settlement


def taken_keys(gold: Layer) -> set[int]:
    """Of the gold's links whose last decision took them from someone's version."""
    keys: set[int] = set()
    for choice, versions, links in Settlement.standing(gold).values_list("choice", "versions_digest", "links"):
        is_taken = choice != Settlement.Choice.GOLD and versions != GIVEN_UP
        (keys.update if is_taken else keys.difference_update)(links)
    return keys


def with_given_up(comparison: Comparison, gold: Layer, people: int) -> Comparison:
    held = {point for passage in comparison.passages for point in passage.points}
    keys = sorted(taken_keys(gold) - {start * 2 + side for side, start in held})
    links = [
        link
        for batch in batches(keys)
        for link in read_decisions(gold, gold.links.filter(key__in=batch, state__in=DECIDED), comparison.cuts)
        if any(link.bead) and held.isdisjoint(link.points())
    ]
    groups: dict[int, list[Decision]] = {}
    for number, link in zip(group_numbers(links), links, strict=True):
        groups.setdefault(number, []).append(link)
    found: dict[Point, Passage] = {}
    for group in groups.values():
        points = frozenset(point for link in group for point in link.points())
        remarked = [comparison.by_point[point] for point in sorted(points) if point in comparison.by_point]
        remarks = [remark for each in remarked for remark in each.remarks]
        found |= dict.fromkeys(points, Passage(points, ((),) * people, remarks, given_up=True))
    remarks_only = [passage for passage in comparison.unaccepted if passage.points.isdisjoint(found)]
    unaccepted = [*dict.fromkeys(found.values()), *remarks_only]
    return comparison._replace(unaccepted=unaccepted, by_point=comparison.by_point | found)
