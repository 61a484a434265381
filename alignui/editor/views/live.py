"""What the open page asks for: to change the layer, for more rows, and whether anyone else has been at work."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from aligners.errors import InputError
from alignui.corpora.models import Role
from alignui.editor import tables, windows
from alignui.editor.access import can_edit, get_layer
from alignui.editor.edits import Conflict, Undo
from alignui.editor.missing import why_missing
from alignui.editor.models import Bookmark, Layer
from alignui.editor.operations import apply
from alignui.editor.parsing import parse_edit
from alignui.editor.places import stored_places
from alignui.editor.showing import render_rows
from alignui.editor.views import asking
from alignui.editor.windows import Spot, View, Window
from alignui.pages import SignedIn
from alignui.prepared import execute, inserting

_BOOKMARK = (
    inserting(Bookmark, ("layer_id", "user_id", "key"))
    + ' ON CONFLICT (layer_id, user_id) DO UPDATE SET "key" = excluded."key"'
)
_NO_EFFECT = "A change of yours had no effect: its link was already so, or had been changed meanwhile."
_SOMEONE_ELSE = "Someone else has signed in with this browser. Sign in again to save your changes."

_LayerView = Callable[[SignedIn, int], HttpResponse]


def standing(layer: Layer) -> dict[str, int]:
    return {name: getattr(layer, name) for name in ("revision", *tables.COUNTS)}


def _answer(data: dict[str, Any]) -> JsonResponse:
    return JsonResponse(data, json_dumps_params={"ensure_ascii": False})


def _in_words(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")


def _for_open_page(view: _LayerView) -> _LayerView:
    """A page that is still open on a layer is told why it cannot have it any more."""

    @wraps(view)
    def explained(request: SignedIn, layer_id: int) -> HttpResponse:
        if request.headers.get("X-User-Id") not in (None, str(request.user.pk)):  # to them, it may well be missing
            return _in_words(_SOMEONE_ELSE, 401)
        try:
            return view(request, layer_id)
        except Http404:
            reason, successor = why_missing(request.user, layer_id)
        response = _in_words(reason, 404)
        if successor:
            response["Link"] = f'<{successor.get_absolute_url()}>; rel="successor-version"'
        return response

    return explained


@require_POST
@_for_open_page
def changes(request: SignedIn, layer_id: int) -> HttpResponse:
    """Apply the page's queue in order, and say how its rows now differ."""
    user = request.user
    layer = get_layer(user, layer_id, Role.ANNOTATOR)
    asked = asking.sent(asking.ChangesSent, request)
    if asked["user"] != user.pk:
        return _in_words(_SOMEONE_ELSE, 401)
    results: list[dict[str, Any]] = []
    refused = 0
    for change in asked["changes"]:
        try:
            sender, edit = asking.checked(asking.Sender, change), parse_edit(change)
            # Pages of earlier releases queued undos that name no change. This one was meant for the refused one.
            if isinstance(edit, Undo) and not edit.of and refused:
                refused -= 1
                results.append({"ok": True})
                continue
            if _is_overtaken(layer, sender):
                raise Conflict(_NO_EFFECT)
            # The changes behind it were made on the rows as they were shown, which must then stay as they are.
            realign = sender["realign"] and change is asked["changes"][-1]
            done = apply(layer, user, edit, uid=sender["id"], client=sender["client"], realign=realign)
            results.append({"ok": True, "message": done.summary, "key": done.key} if done else {"ok": True})
        except InputError as error:
            refused += 1
            results.append({"ok": False, "message": str(error), "conflict": isinstance(error, Conflict)})
    page = _differences(layer, asked["page"]) if "page" in asked else None
    return _answer({"results": results, "page": page, "layer": standing(layer)})


def _is_overtaken(layer: Layer, sender: dict[str, Any]) -> bool:
    """Whether a change that left no entry in the log comes again after a later one of its tab, whose ids ascend.

    It was refused or changed nothing, and its answer was lost. Tried now, it could take back what followed it.
    """
    if sender["since"] is None or sender["since"] >= layer.revision:
        return False
    later = layer.operations.filter(number__gt=sender["since"], client=sender["client"], uid__gte=sender["id"])
    return later.order_by("number").values_list("uid", flat=True).first() not in (None, sender["id"])


@require_POST
@_for_open_page
def refresh(request: SignedIn, layer_id: int) -> HttpResponse:
    layer = get_layer(request.user, layer_id)
    return _answer({"page": _differences(layer, asking.sent(asking.PageHeld, request)), "layer": standing(layer)})


def _differences(layer: Layer, page: dict[str, Any]) -> dict[str, Any]:
    """The rows now in each of the page's stretches, drawn only where the page has no such version."""
    view, versions = page["view"], page["versions"]
    places = _places(layer, view, [edge for stretch in page["stretches"] for edge in stretch])
    stretches, stale = [], []
    seen: set[int] = set()
    for low, high in zip(places[::2], places[1::2], strict=True):
        found = windows.versions_between[view.lead](layer.pk, low, high)[: max(windows.MOST_ROWS - len(seen), 0)]
        fresh = [row for row in found if row[0] not in seen]
        seen.update(row[0] for row in fresh)
        stretches.append([(key, str(place)) for key, place, _ in fresh])
        stale += [Spot(key, place) for key, place, version in fresh if versions.get(str(key)) != version]
    return {"stretches": stretches, "html": render_rows(layer, view, stale, seen)}


def _places(layer: Layer, view: View, edges: list[dict[str, Any]]) -> list[int]:
    keys = {edge["key"] for edge in edges} - {None}
    now = {key: both[view.lead] for batch in tables.batches(keys) for key, *both in stored_places(layer.pk, *batch)}
    return [now.get(edge["key"], edge["place"]) for edge in edges]


@require_POST
@_for_open_page
def rows(request: SignedIn, layer_id: int) -> HttpResponse:
    layer = get_layer(request.user, layer_id)
    asked = asking.sent(asking.RowsAsked, request)
    view, edges = asked["view"], [asked[name] for name in ("after", "before") if name in asked]
    places, forward = _places(layer, view, edges), "after" in asked
    if not places:
        window = opened(layer, view, asked.get("at", 0))
    elif "seek" in asked:
        found = windows.next_match(layer, view.lead, asked["seek"], places[0], forward)
        window = windows.around(layer, view, found) if found else Window([])
    elif len(places) == 2:
        window = windows.unfold(layer, view.lead, places[0], places[1], asked["folded"])
    else:
        window = windows.extend(layer, view, places[0], forward)
    return _answer(window._asdict() | {"items": render_rows(layer, view, window.items), "layer": standing(layer)})


def opened(layer: Layer, view: View, at: int) -> Window:
    """The window round a character or, with a filter, round the first row from there that passes."""
    focus: Spot | None = windows.spot_at(layer, view.lead, at)
    if focus and view.filter:
        focus = windows.next_match(layer, view.lead, view.filter, focus.place - 1)
    return windows.around(layer, view, focus) if focus else Window([], True, True)


@require_POST
@_for_open_page
def pulse(request: SignedIn, layer_id: int) -> HttpResponse:
    """Asked every few seconds. It brings the person's place, if that has changed."""
    layer = get_layer(request.user, layer_id)
    if (at := asking.sent(asking.Pulse, request).get("at")) is not None:
        execute(_BOOKMARK, [(layer.pk, request.user.pk, at)])
    return _answer({"layer": standing(layer), "can_edit": can_edit(request.user, layer), "closed": layer.closed})
