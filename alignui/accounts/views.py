"""Getting in, and one's own account."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from alignui.accounts import forms, links
from alignui.corpora import samples
from alignui.pages import SignedIn
from alignui.serving.error_pages import explain

sign_in = LoginView.as_view(
    template_name="accounts/sign_in.html",
    authentication_form=forms.SignInForm,
    extra_context={"has_accounts": lambda: User.objects.exists()},
)
sign_out = login_not_required(LogoutView.as_view())


@login_not_required
@require_safe
def session(request: HttpRequest) -> JsonResponse:
    """Who is signed in, for a page that has been open a while and is about to send a form."""
    return JsonResponse({"user": request.user.pk, "token": get_token(request)})


@login_not_required
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token)
    if not link:
        return explain(request, 410, "This link no longer works", links.SPENT)
    data = request.POST or None
    form = forms.NewPasswordForm(link.user, data) if link.user else forms.NewAccountForm(data)
    form.initial["first_name"] = link.name
    if not form.is_valid():
        return render(request, "accounts/welcome.html", {"link": link, "form": form})
    user = form.save(commit=False)
    links.use(link, user)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    if link.purpose == links.Purpose.FIRST_ACCOUNT:
        samples.install_in_background(user)
    return redirect("/")


def account(request: SignedIn) -> HttpResponse:
    user = request.user
    name = forms.NameForm(request.POST if "first_name" in request.POST else None, instance=user)
    password = forms.ChangePasswordForm(user, request.POST if "old_password" in request.POST else None)
    if name.is_valid():
        name.save()
        messages.success(request, "Your name is saved.")
    elif password.is_valid():
        update_session_auth_hash(request, password.save())
        messages.success(request, "Your password is changed, and you are signed out everywhere else.")
    else:
        return render(request, "accounts/account.html", {"name_form": name, "password_form": password})
    return redirect("accounts:account")
