"""The API's two pages: its tokens, and its browsable reference."""

from csp.decorators import csp_update
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from alignui.accounts import tickets
from alignui.api.tokens import make_token, working_secret
from alignui.pages import SignedIn, posted


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=100, help_text="Such as “nightly export”.")


def tokens(request: SignedIn) -> HttpResponse:
    form = TokenForm(posted(request))
    if form.is_valid():
        ticket = tickets.new_ticket()
        make_token(request.user, form.cleaned_data["name"], tickets.secret_of(request, ticket))
        return redirect(reverse("api:tokens", query={"ticket": ticket}))
    secret = working_secret(request.user, tickets.secret_of(request, request.GET.get("ticket", "")))
    context = {"form": form, "secret": secret, "tokens": request.user.api_tokens.order_by("pk")}
    return render(request, "api/tokens.html", context)


@require_POST
def revoke(request: SignedIn, token_id: int) -> HttpResponse:
    if request.user.api_tokens.filter(pk=token_id).delete()[0]:
        messages.success(request, "The token no longer works.")
    return redirect("api:tokens")


@require_safe
@csp_update({"img-src": ["'self'", "data:"]})  # Swagger UI's icons
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html")
