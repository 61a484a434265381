"""Rows as the page shows them, with all that its side panel says, so that moving the focus needs no request."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from aligners.text.transliteration import convert_script, to_latin
from alignui.accounts.names import display_names
from alignui.editor import tables
from alignui.editor.filters import DISPUTED, matching
from alignui.editor.models import How, Layer, State
from alignui.editor.rows import SIDES, Alternative, Piece, Point, Row, as_spans, point_of
from alignui.editor.twins import twins_of
from alignui.editor.windows import Gap, Spot, View
from alignui.runs.opinions import Opinions, opinions_on

# Above this many links, other methods' runs are read only for the filter that needs them.
OPINIONS_UP_TO = 2_000
GLIMPSE = 160
PLAUSIBLE = 0.002
# Some scraped texts have no other space, and their lines would break in the middle of words.
NO_BREAK = "\u00a0"


def render_rows(layer: Layer, view: View, items: Sequence[Spot | Gap], in_page: Collection[int] = ()) -> SafeString:
    """`in_page` are the keys of the other rows that the page holds."""
    keys = [item.key for item in items if isinstance(item, Spot)]
    if not items:
        return SafeString()
    rows = tables.rows_by_key(layer, keys)
    pieces = tables.pieces_at(layer, [point for row in rows.values() for point in row.points()])
    passing = set(matching(layer, view.filter, layer.links.filter(key__in=keys), len(keys)) if view.filter else keys)
    undecided = any(row.state == State.PROPOSED for row in rows.values())
    wanted = layer.proposals and (view.filter == DISPUTED or (undecided and layer.link_count <= OPINIONS_UP_TO))
    opinions = opinions_on(layer.document) if wanted else None
    names = display_names() if any(row.accepted_by_id for row in rows.values()) else {}
    rivals = {point for row in rows.values() for sides in rivals_of(row) for point in Row(*sides[:2]).points()}
    far = distant(layer, rivals - pieces.keys(), in_page)
    langs = layer.document.corpus.langs

    shown: list[dict[str, Any]] = []
    for item in items:
        if isinstance(item, Gap):
            shown.append({"gap": item})
        elif (row := rows.get(item.key)) and all(point in pieces for point in row.points()):
            sides = [[pieces[side, start] for start, _ in row.sides[side]] for side in SIDES]
            detail = _detail(row, sides, names, far) | _opinions(row, opinions)
            shown.append(
                {
                    "row": row,
                    "key": str(item.key),
                    "place": str(item.place),
                    "sure": row.sure,
                    "context": item.key not in passing,
                    "words": row.words and _word_links(row.words),
                    "sides": [(langs[side], [_sentence(each, view, langs) for each in sides[side]]) for side in SIDES],
                    "detail": json.dumps(detail, ensure_ascii=False, separators=(",", ":")),
                }
            )
    return render_to_string("editor/rows.html", {"items": shown})


def distant(layer: Layer, points: Collection[Point], in_page: Collection[int] = ()) -> dict[Point, dict[str, Any]]:
    """Sentences that the page does not hold, each with its link as it is now, so that they can be relinked."""
    fields = "side", "start", "end", "label", "text", "link_key"
    found = [each for batch in tables.sentences_at(layer, points) for each in batch.values(*fields)]
    found = [each for each in found if each["link_key"] not in in_page]
    holders = tables.rows_by_key(layer, {each["link_key"] for each in found})
    return {
        (each["side"], each["start"]): each | {"text": each["text"][:GLIMPSE], "seen": seen_of(holder)}
        for each in found
        if (holder := holders.get(each["link_key"]))
    }


def seen_of(row: Row) -> dict[str, Any]:
    return {"source": row.source, "target": row.target, "version": row.version}


def _word_links(words: Mapping[str, Any]) -> str:
    return "broken" if words.get("broken") else "checked" if words.get("state") == "accepted" else ""


def rivals_of(row: Row) -> list[Alternative]:
    """The alternatives worth offering: the plausible ones and, for a doubtful link, the best two in any case."""
    ranked = enumerate(row.alternatives if row.state != State.ACCEPTED else ())
    return [rival for rank, rival in ranked if rival[2] is None or rival[2] >= PLAUSIBLE or (row.doubtful and rank < 2)]


def _sentence(piece: Piece, view: View, langs: tuple[str, str]) -> dict[str, Any]:
    aids = [("en", to_latin(piece.text))] if view.latin else []
    if view.script == piece.side:
        aids.append((langs[1 - piece.side], convert_script(piece.text, langs[1 - piece.side])))
    return {
        "piece": piece,
        "span": f"{piece.start} {piece.end}",
        "text": mark_safe(_exactly(piece.text).replace(NO_BREAK, f"{NO_BREAK}<wbr>")),
        "original": piece.original and _exactly(piece.original),
        "aids": [(lang, aid.replace(NO_BREAK, " ")) for lang, aid in aids if aid != piece.text],
    }


def _exactly(text: str) -> SafeString:
    """A bare carriage return would be dropped by the browser, which would then miscount the characters."""
    return mark_safe(escape(text).replace("\r", "&#13;"))


def _detail(
    row: Row, sides: Sequence[Sequence[Piece]], names: Mapping[int, str], far: Mapping[Point, dict[str, Any]]
) -> dict[str, Any]:
    points = {point for rival in rivals_of(row) for point in Row(*rival[:2]).points()}
    detail = {
        "reasons": row.reasons,
        "alternatives": rivals_of(row),
        "distant": [far[point] for point in points if point in far],
        "twins": twins_of(*sides),
        "comment": row.comment,
        "accepted": row.how and _acceptance(row, names),
    }
    return {name: value for name, value in detail.items() if value}


def _acceptance(row: Row, names: Mapping[int, str]) -> str:
    if row.accepted_by_id is None and row.how == How.IMPORT:
        return "It came already accepted"
    return f"By {names.get(row.accepted_by_id or 0, 'someone')}, {How(row.how).label}"


def _opinions(row: Row, opinions: Opinions | None) -> dict[str, Any]:
    if not (opinions and opinions.labels):
        return {}

    def reach(source: Any, target: Any) -> list[tuple[int, int] | None]:
        return [(spans[0][0], spans[-1][1]) if spans else None for spans in (as_spans(source), as_spans(target))]

    said = opinions.about(*point_of(row.key))
    return {"methods": [(label, reach(*link[:2]) == reach(*row.sides), *link[:2]) for label, link in said]}
