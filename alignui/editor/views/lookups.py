"""What the page looks up: the map, search, spellings, previews and the history."""

from itertools import zip_longest

import regex
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from aligners.errors import InputError
from alignui.editor import overview, tables
from alignui.editor.access import get_layer
from alignui.editor.changes import Change
from alignui.editor.edits import Replace
from alignui.editor.edits.accepting import above as links_above
from alignui.editor.edits.replacing import MOST_REPLACED
from alignui.editor.rows import point_of
from alignui.editor.searching import LONGEST_QUERY, excerpt, pattern_of, search_layer
from alignui.editor.showing import distant
from alignui.editor.spelling import spellings as spellings_of
from alignui.editor.views.asking import number_in

PREVIEWED = 30
HISTORY_PAGE = 40
_ABOUT_TEXT = ("correct", "add_line")


def _side(request: HttpRequest, name: str = "side") -> int:
    return int(request.GET.get(name) == "1")


def _text(request: HttpRequest, name: str) -> str:
    return request.GET.get(name, "").replace("\0", "")[:LONGEST_QUERY]


def layer_map(request: HttpRequest, layer_id: int) -> HttpResponse:
    return JsonResponse(overview.map_of(get_layer(request.user, layer_id), _side(request, "lead")))


def search(request: HttpRequest, layer_id: int) -> HttpResponse:
    layer, query = get_layer(request.user, layer_id), _text(request, "q").strip()
    pieces, more = search_layer(layer, query, number_in(request, "skip") or 0)
    found, pattern = distant(layer, [piece.point for piece in pieces]), pattern_of(query)
    hits = [found[piece.point] | {"excerpt": excerpt(piece.text, pattern)} for piece in pieces if piece.point in found]
    return JsonResponse({"hits": hits, "more": more, "revision": layer.revision})


def spellings(request: HttpRequest, layer_id: int) -> HttpResponse:
    layer, typed = get_layer(request.user, layer_id), _text(request, "q")[:40]
    sides = [_side(request)] if "side" in request.GET else [0, 1]
    langs = layer.document.corpus.langs
    return JsonResponse({"words": [(word, langs[side]) for side in sides for word in spellings_of(layer, side, typed)]})


def above(request: HttpRequest, layer_id: int) -> HttpResponse:
    links = links_above(get_layer(request.user, layer_id), number_in(request, "key") or 0, _side(request, "lead"))
    return JsonResponse({"links": links.count(), "doubtful": links.filter(doubtful=True).count()})


def sure(request: HttpRequest, layer_id: int) -> HttpResponse:
    layer = get_layer(request.user, layer_id)
    outcomes = overview.outcomes(layer)
    return render(request, "editor/sure.html", {"layer": layer, "outcomes": outcomes, "any": outcomes[-1].links})


def replace(request: HttpRequest, layer_id: int) -> HttpResponse:
    layer, side, find = get_layer(request.user, layer_id), _side(request), _text(request, "find")
    whole_words, replacement = "whole_words" in request.GET, _text(request, "replacement")
    edit = Replace(side=1 if side else 0, find=find, replacement=replacement, whole_words=whole_words)
    context = {"lang": layer.document.corpus.langs[side], "edit": edit, "most": MOST_REPLACED}
    if not find.strip():
        return render(request, "editor/replacements.html")
    changed, emptied = [], 0
    try:
        for old, new in edit.replacements(layer):
            if new.text:
                changed.append(old)
            else:
                emptied += 1
            if len(changed) > MOST_REPLACED:
                break
    except InputError as error:
        return render(request, "editor/replacements.html", {"problem": error})
    examples = [(old.label, _round_matches(old.text, edit.pattern())) for old in changed[:PREVIEWED]]
    context |= {"count": len(changed), "emptied": emptied, "examples": examples}
    return render(request, "editor/replacements.html", context)


def _round_matches(text: str, pattern: regex.Pattern[str]) -> list[tuple[str, str]]:
    """An excerpt as pairs: a text, and the match that follows it, if any."""
    before, match, after = excerpt(text, pattern)
    return [(before, match), *zip_longest(pattern.split(after), pattern.findall(after), fillvalue="")]


def history(request: HttpRequest, layer_id: int) -> HttpResponse:
    layer = get_layer(request.user, layer_id)
    earlier = layer.operations.filter(number__lt=number_in(request, "before") or layer.revision + 1)
    operations = list(earlier.select_related("user").defer("change").order_by("-number")[:HISTORY_PAGE])
    worded = layer.operations.filter(pk__in=[each.pk for each in operations if each.kind in _ABOUT_TEXT])
    changes = {pk: Change.unpack(packed) for pk, packed in worded.values_list("pk", "change")}
    pieces = tables.pieces_at(layer, [point_of(each.key) for each in operations if each.key is not None])
    langs, entries = layer.document.corpus.langs, []
    for operation in operations:
        change = changes.get(operation.pk, Change())
        piece = next(iter(change.new_pieces), None) or pieces.get(point_of(operation.key or 0))
        was = next(iter(change.old_pieces), None)
        entries.append({"operation": operation, "piece": piece, "was": was, "lang": piece and langs[piece.side]})
    oldest = operations[-1].number if operations else 1
    return render(request, "editor/history.html", {"layer": layer, "entries": entries, "oldest": oldest})
