"""Who is in a corpus, and in what role."""

from django.contrib.auth.models import User
from django.db import transaction

from aligners.errors import InputError
from alignui.corpora.models import Corpus, Member, Role
from alignui.teams.assignments import withdraw
from alignui.teams.work import FINISHED


@transaction.atomic
def set_role(corpus: Corpus, user: User, role: int) -> int:
    """Add a person, or change their role. Gives the number of documents that are taken back from them."""
    if role != Role.OWNER:
        _keep_an_owner(corpus, user)
    Member.objects.update_or_create(corpus=corpus, user=user, defaults={"role": role})
    return _withdraw_unfinished(corpus, user) if role < Role.ANNOTATOR else 0


@transaction.atomic
def remove_member(corpus: Corpus, user: User) -> int:
    """Their links, comments and history stay. Gives the number of documents that are taken back from them."""
    _keep_an_owner(corpus, user)
    corpus.members.filter(user=user).delete()
    return _withdraw_unfinished(corpus, user)


def _keep_an_owner(corpus: Corpus, leaving: User) -> None:
    owners = corpus.members.filter(role=Role.OWNER).select_for_update().order_by("pk")
    if [owner.user_id for owner in owners] == [leaving.pk]:
        raise InputError("A corpus needs an owner. Make someone else an owner first.")


def _withdraw_unfinished(corpus: Corpus, user: User) -> int:
    handed_in = user.layers.filter(closed=True).values("document")
    theirs = user.assignments.filter(document__corpus=corpus).exclude(independent=True, document__in=handed_in)
    unfinished = list(theirs.exclude(independent=False, document__status__in=FINISHED).select_related("document"))
    for assignment in unfinished:
        withdraw(assignment)
    return sum(assignment.document.deleted_at is None for assignment in unfinished)
