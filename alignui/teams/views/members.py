from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from alignui.accounts.people import name_of
from alignui.corpora.access import get_corpus
from alignui.corpora.models import Role
from alignui.teams import members, work
from alignui.teams.forms import MemberForm
from alignui.teams.views.feedback import checked, reporting


@require_safe
def member_list(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    workloads = work.workloads(corpus)
    listed = corpus.members.select_related("user").order_by("-role", "user__username")
    form = MemberForm()
    others = User.objects.filter(is_active=True).exclude(memberships__corpus=corpus).order_by("username")
    form.fields["user"].queryset = others  # type: ignore[attr-defined]
    context = {
        "corpus": corpus,
        "members": [(member, workloads.get(member.user_id, work.Workload())) for member in listed],
        "roles": Role.choices,
        "form": form if corpus.can_manage and others.exists() else None,
    }
    return render(request, "teams/members.html", context)


@require_POST
def set_role(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.OWNER)
    with reporting(request):
        given = checked(MemberForm(request.POST))
        members.set_role(corpus, given["user"], given["role"])
        messages.success(request, f"{name_of(given['user'])} now has the role of {Role(given['role']).label.lower()}.")
    return redirect("teams:members", corpus.pk)


@require_POST
def remove(request: HttpRequest, corpus_id: int, user_id: int) -> HttpResponse:
    """Anybody may leave."""
    leaving = user_id == request.user.pk
    corpus = get_corpus(request.user, corpus_id, Role.VIEWER if leaving else Role.OWNER)
    user = get_object_or_404(User, pk=user_id, memberships__corpus=corpus)
    with reporting(request):
        members.remove_member(corpus, user)
        messages.success(request, f"{name_of(user)} has left {corpus.name}. Their work is kept.")
        if leaving:
            return redirect("corpora:list")
    return redirect("teams:members", corpus.pk)
