"""Word forms: the page, and the card of one word that it shares with the editor."""

from functools import partial

from django import forms as fields
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from aligners.errors import InputError
from aligners.morphology.generation import inflect
from aligners.morphology.grammar import LANGUAGES
from aligners.morphology.labels import GROUPS, PARTS_OF_SPEECH
from alignui.corpora.access import get_corpus
from alignui.corpora.models import Corpus, Role
from alignui.language import morphology
from alignui.language.forms import InflectForm, TextForm
from alignui.language.models import KIND_CHOICES
from alignui.language.names import correct_name
from alignui.language.training import train_if_stale
from alignui.language.views.common import answer, language_page
from alignui.pages import SignedIn, page_of, posted


class WordForm(fields.Form):
    lang = fields.CharField()
    text = fields.CharField(strip=False)
    offset = fields.IntegerField(min_value=0, required=False)


def forms(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    ruled = [lang for lang in corpus.langs if lang in LANGUAGES]
    form = TextForm(corpus, posted(request), initial={"lang": (*ruled, corpus.source_lang)[0]})
    building = InflectForm(corpus, request.GET if "lemma" in request.GET else None, langs=ruled, auto_id="build_%s")
    return language_page(
        request,
        corpus,
        "forms",
        readings=answer(form, partial(morphology.analyse, corpus)),
        form=form,
        built=answer(building, inflect),
        building=building if ruled else None,
        groups=GROUPS,
        chosen=request.GET.getlist("labels"),
        page=page_of(request, corpus.word_corrections.order_by("-pk")),
    )


@require_POST
def word(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    return _card(request, corpus, learning=train_if_stale(corpus, request.user))


@require_POST
def correct(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus, given = get_corpus(request.user, corpus_id, Role.ANNOTATOR), request.POST
    lang, word = given.get("lang", ""), given.get("word", "")
    if "name" in given:
        correct_name(corpus, lang, given["name"], given.get("kind", ""))
    elif "forget" in given:
        morphology.forget_correction(corpus, lang, word)
    else:
        morphology.correct_word(
            corpus, lang, word, given.get("lemma", ""), given.get("pos", ""), given.getlist("labels")
        )
    response = _card(request, corpus, saved=True)
    response["HX-Trigger"] = "namesChanged" if "name" in given else "wordCorrected"
    return response


def _card(request: SignedIn, corpus: Corpus, **more: bool) -> HttpResponse:
    if not (form := WordForm(request.POST)).is_valid():
        raise InputError("There is no word here to look up.")
    lang, text, offset = (form.cleaned_data[name] for name in ("lang", "text", "offset"))
    found = morphology.look_up(corpus, lang, text, offset or 0)
    context = {
        "corpus": corpus,
        "asked": {"lang": lang, "text": text, "offset": offset or 0},
        "other_lang": corpus.langs[1 - corpus.langs.index(lang)],
        "parts_of_speech": PARTS_OF_SPEECH,
        "groups": GROUPS,
        "kinds": KIND_CHOICES,
    }
    return render(request, "language/word.html", context | found._asdict() | more)
