"""What the pages under the Language tab share."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse

from aligners.errors import InputError
from alignui.corpora.models import Corpus
from alignui.evaluation.exhibits import show
from alignui.language.tools import training_of
from alignui.runs.schedule import accepted_in

Answer = TypeVar("Answer")


def language_page(request: HttpRequest, corpus: Corpus, name: str, **context: Any) -> HttpResponse:
    shared = {"corpus": corpus, "training": training_of(corpus), "accepted": accepted_in(corpus), "here": name}
    return show(request, f"language/{name}.html", shared | context)


def answer(form: forms.Form, work: Callable[..., Answer]) -> Answer | None:
    """What `work` makes of the form's values. Its complaint goes into the form, so that what was typed is kept."""
    try:
        return work(**form.cleaned_data) if form.is_valid() else None
    except InputError as error:
        form.add_error(None, str(error))
        return None
