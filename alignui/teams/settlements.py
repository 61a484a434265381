"""The record of a decision: what goes into it, and how it is put in words."""

from collections.abc import Collection, Sequence
from typing import Any

from alignui.editor.rows import FullLink, Piece
from alignui.teams.adjudication import Choice, Item
from alignui.teams.comparing import DECIDED, GIVEN_UP, Decision
from alignui.teams.models import Settlement
from alignui.teams.taking import Step


def record(step: Step, now: Item, made: dict[str, Any]) -> Settlement:
    """Not yet saved. `now` is the step's item once it is taken; `made` says in which operation, by whom and when."""
    last, passage = step.item.last, now.passage
    about = step.item.gold if passage.given_up else now.gold if step.choice and any(passage.versions) else ()
    settlement = Settlement(
        key=passage.key,
        choice=step.choice or "",
        author_id=step.author_id,
        versions_digest=passage.versions_digest,
        gold_digest=now.gold_digest,
        remarks_digest=passage.remarks_digest,
        links=[link.key for link in about if link.state in DECIDED],
        wording=sorted(passage.wording),
        replaced=last.replaced if last and (step.choice != Choice.GOLD or step.links is None) else [],
        **made,
    )
    if last and step.choice is None:
        settlement.choice, settlement.author_id = last.choice, last.author_id
        settlement.user_id, settlement.at = last.user_id, last.at
    return settlement


def loses_work(item: Item, after: Sequence[Decision], brought: Collection[str]) -> bool:
    """Whether a link, a correction or a mark that was made in the gold itself is missing from `after`."""
    links = {link.extent: link for link in after}
    for own in item.own_work:
        same = links.get(own.extent)
        if not same or (own.state in DECIDED and own.state != same.state):
            return True
    left = item.passage.wording | {text for link in after for text in link.wording}
    return any(text not in left and text not in brought for link in item.gold for text in link.wording)


def what_was_done(settlement: Settlement, names: dict[int, str]) -> str:
    """To follow the reviewer's name."""
    if settlement.versions_digest == GIVEN_UP:
        return "kept it in the gold" if settlement.choice == Choice.GOLD else "took it out of the gold"
    if settlement.choice == Choice.VERSION:
        return f"took the version of {names[settlement.author_id or 0]}"
    return "kept the gold’s own links" if settlement.choice == Choice.GOLD else "took what was agreed"


def pack_links(links: Sequence[FullLink]) -> list[dict[str, Any]]:
    return [link._asdict() for link in links]


def unpack_links(packed: Sequence[dict[str, Any]]) -> list[FullLink]:
    def pieces(link: dict[str, Any]) -> dict[str, Any]:
        return {side: tuple(Piece(*piece) for piece in link[side]) for side in ("source", "target")}

    return [FullLink(**link | pieces(link)) for link in packed]
