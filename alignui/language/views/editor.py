"""What the editor asks for: a link's draft, and the names in the rows that it shows."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from aligners.errors import InputError
from alignui.editor.access import get_layer
from alignui.editor.models import Layer
from alignui.editor.rows import FullLink
from alignui.editor.tables import full_links
from alignui.language.drafts import translate
from alignui.language.names import marks_in
from alignui.language.tools import training_of
from alignui.language.training import train_if_stale
from alignui.pages import SignedIn

MOST_ROWS = 200


def _links(layer: Layer, keys: list[str]) -> list[FullLink]:
    numbers = [int(key) for key in keys[:MOST_ROWS] if key.isdecimal() and len(key) < 16]
    return full_links(layer, numbers)


@require_POST
def draft(request: SignedIn, layer_id: int) -> HttpResponse:
    layer = get_layer(request.user, layer_id)
    corpus, drafts, problem = layer.document.corpus, [], ""
    learning = train_if_stale(corpus, request.user)
    try:
        for link in _links(layer, request.POST.getlist("key")[:1]):
            for langs, text in ((corpus.langs, link.source_text), (corpus.langs[::-1], link.target_text)):
                if text:
                    drafts.append((*langs, " ".join(each.draft for each in translate(corpus, langs[0], text))))
    except InputError as error:
        problem = str(error)
    context = {"drafts": drafts, "problem": problem, "learning": learning, "training": training_of(corpus)}
    return render(request, "language/draft.html", context | {"corpus": corpus})


def names(request: SignedIn, layer_id: int) -> JsonResponse:
    layer = get_layer(request.user, layer_id)
    links = _links(layer, request.GET.get("keys", "").split(","))
    return JsonResponse({"names": [mark._asdict() for mark in marks_in(layer.document.corpus, links)]})
