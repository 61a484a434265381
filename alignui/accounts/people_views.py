"""The administrators' page."""

import socket
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from alignui.accounts import links, names, people, tickets
from alignui.accounts.forms import InvitationForm
from alignui.environment import LOOPBACK
from alignui.pages import SignedIn
from alignui.serving import upkeep


def everyone(request: SignedIn) -> HttpResponse:
    user = people.administrator(request)
    form = InvitationForm(user, request.POST or None, initial={"corpus": request.GET.get("corpus")})
    if form.is_valid():
        ticket = tickets.new_ticket()
        links.invitation_path(user, **form.cleaned_data, token=tickets.secret_of(request, ticket))
        return _to_link(ticket)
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
    if links.open_invitations().filter(pk=invitation_id).delete()[0]:
        messages.success(request, "The invitation no longer works.")
    else:
        messages.warning(request, "That invitation had been used or withdrawn already. See who is listed below.")
    return redirect("accounts:people")


@require_POST
def reset_password(request: SignedIn, user_id: int) -> HttpResponse:
    """For someone who was removed, this is also the way back in."""
    by = people.administrator(request)
    user = get_object_or_404(User, pk=user_id)
    people.reinstate(user)
    ticket = tickets.new_ticket()
    links.password_path(user, by, token=tickets.secret_of(request, ticket))
    return _to_link(ticket)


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
    messages.success(request, f"{names.name_of(user)} can no longer sign in. Their work is kept.{note}")
    return redirect("accounts:people")


def _to_link(ticket: str) -> HttpResponse:
    return redirect(reverse("accounts:link", query={"ticket": ticket}))


@require_safe
def show_link(request: SignedIn) -> HttpResponse:
    people.administrator(request)
    token = tickets.secret_of(request, request.GET.get("ticket", ""))
    if not (link := links.find(token)):
        messages.warning(request, "That link cannot be shown any more. If it was not passed on, make a new one.")
        return redirect("accounts:people")
    path = reverse("accounts:welcome", args=[token])
    url = urlsplit(settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path))
    local = url.hostname in LOOPBACK
    if local and "*" in settings.ALLOWED_HOSTS:  # open to the network, where this computer goes by its name
        url, local = url._replace(netloc=f"{socket.gethostname()}:{url.port or 80}"), False
    name = names.name_of(link.user) if link.user else link.name
    context = {"url": url.geturl(), "name": name, "link": link, "local": local}
    return render(request, "accounts/link.html", context | {"days": links.LIFE[links.Purpose(link.purpose)].days})
