"""Who is in a corpus, and in what role."""

from django.contrib.auth.models import User
from django.db import transaction

from aligners.errors import InputError
from alignui.corpora.models import Corpus, Member, Role
from alignui.teams.assignments import withdraw


@transaction.atomic
def set_role(corpus: Corpus, user: User, role: int) -> None:
    """Add a person, or change their role."""
    if role != Role.OWNER:
        _keep_an_owner(corpus, user)
    if role < Role.ANNOTATOR:
        _withdraw_unfinished(corpus, user)
    Member.objects.update_or_create(corpus=corpus, user=user, defaults={"role": role})


@transaction.atomic
def remove_member(corpus: Corpus, user: User) -> None:
    """Their links, comments and history stay."""
    _keep_an_owner(corpus, user)
    _withdraw_unfinished(corpus, user)
    corpus.members.filter(user=user).delete()


def _keep_an_owner(corpus: Corpus, leaving: User) -> None:
    owners = corpus.members.filter(role=Role.OWNER).select_for_update().order_by("pk")
    if [owner.user_id for owner in owners] == [leaving.pk]:
        raise InputError("A corpus needs an owner. Make someone else an owner first.")


def _withdraw_unfinished(corpus: Corpus, user: User) -> None:
    handed_in = user.layers.filter(closed=True).values("document")
    theirs = user.assignments.filter(document__corpus=corpus).exclude(independent=True, document__in=handed_in)
    for assignment in theirs.exclude(document__status__in=("done", "reviewed")).select_related("document"):
        withdraw(assignment)
