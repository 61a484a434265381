from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from aligners.errors import InputError
from alignui.accounts.names import name_of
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
        user, role = given["user"], Role(given["role"])
        name, was = name_of(user), corpus.members.filter(user=user).values_list("role", flat=True).first() or 0
        if was == role:
            messages.info(request, f"{name} already has the role of {role.label.lower()}.")
        elif given["was"] not in (None, was):
            now = f"given the role of {Role(was).label.lower()}" if was else "taken out of this corpus"
            raise InputError(f"{name} was {now} after this page was shown, so nothing was changed.")
        else:
            taken_back = _taken_back(members.set_role(corpus, user, role))
            messages.success(request, f"{name} now has the role of {role.label.lower()}.{taken_back}")
    return redirect("teams:members", corpus.pk)


@require_POST
def remove(request: HttpRequest, corpus_id: int, user_id: int) -> HttpResponse:
    """Anybody may leave."""
    leaving = user_id == request.user.pk
    corpus = get_corpus(request.user, corpus_id, Role.VIEWER if leaving else Role.OWNER)
    with reporting(request):
        if not (user := User.objects.filter(pk=user_id, memberships__corpus=corpus).first()):
            raise InputError("That person is already out of this corpus.")
        taken_back = _taken_back(members.remove_member(corpus, user))
        if leaving:
            messages.success(request, f"You have left {corpus.name}. Your work is kept.{taken_back}")
            return redirect("corpora:list")
        messages.success(request, f"{name_of(user)} is out of {corpus.name}. Their work is kept.{taken_back}")
    return redirect("teams:members", corpus.pk)


def _taken_back(count: int) -> str:
    return f" {count:,} unfinished document{pluralize(count, ' was,s were')} taken back." if count else ""
