"""The administrators' page."""

import socket
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from alignui.accounts import links, people
from alignui.accounts.forms import InvitationForm
from alignui.corpora.models import Corpus
from alignui.environment import LOOPBACK
from alignui.pages import SignedIn
from alignui.serving import upkeep


@never_cache
def everyone(request: SignedIn) -> HttpResponse:
    user = people.administrator(request)
    form = InvitationForm(user, request.POST or None, initial={"corpus": request.GET.get("corpus")})
    if form.is_valid():
        path = links.invitation_path(user, **form.cleaned_data)
        name, corpus = form.cleaned_data["name"], form.cleaned_data["corpus"]
        return _hand_over(request, path, name=name, purpose=links.Purpose.INVITATION, corpus=corpus)
    corpora = Count("memberships", filter=Q(memberships__corpus__deleted_at=None))
    context = {
        "form": form,
        "people": User.objects.annotate(corpus_count=corpora).order_by("-is_active", "username"),
        "invitations": links.open_invitations(),
        "upkeep": upkeep.latest(),
    }
    return render(request, "accounts/people.html", context)


@require_POST
def withdraw(request: SignedIn, invitation_id: int) -> HttpResponse:
    people.administrator(request)
    links.open_invitations().filter(pk=invitation_id).delete()
    return redirect("accounts:people")


@require_POST
@never_cache
def reset_password(request: SignedIn, user_id: int) -> HttpResponse:
    """For someone who was removed, this is also the way back in."""
    by = people.administrator(request)
    user = get_object_or_404(User, pk=user_id)
    people.reinstate(user)
    return _hand_over(request, links.password_path(user, by), name=people.name_of(user), purpose=links.Purpose.PASSWORD)


@require_POST
def set_administrator(request: SignedIn, user_id: int) -> HttpResponse:
    by = people.administrator(request)
    people.set_administrator(get_object_or_404(User, pk=user_id, is_active=True), "is_one" in request.POST, by=by)
    return redirect("accounts:people")


@require_POST
def remove(request: SignedIn, user_id: int) -> HttpResponse:
    by = people.administrator(request)
    user = get_object_or_404(User, pk=user_id)
    inherited = ", ".join(corpus.name for corpus in people.remove(user, by=by))
    note = f" You now own: {inherited}." if inherited else ""
    messages.success(request, f"{people.name_of(user)} can no longer sign in. Their work is kept.{note}")
    return redirect("accounts:people")


def _hand_over(
    request: SignedIn, path: str, *, name: str, purpose: links.Purpose, corpus: Corpus | None = None
) -> HttpResponse:
    url = urlsplit(settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path))
    local = url.hostname in LOOPBACK
    if local and "*" in settings.ALLOWED_HOSTS:  # open to the network, where this computer goes by its name
        url, local = url._replace(netloc=f"{socket.gethostname()}:{url.port or 80}"), False
    context = {"url": url.geturl(), "name": name, "purpose": purpose, "days": links.LIFE[purpose].days, "local": local}
    return render(request, "accounts/link.html", context | {"invited_to": corpus})
