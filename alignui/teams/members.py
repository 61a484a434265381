"""Who is in a corpus, and in what role."""

from django.contrib.auth.models import User
from django.db import transaction

from aligners.errors import InputError
from alignui.corpora.models import Corpus, Member, Role


@transaction.atomic
def set_role(corpus: Corpus, user: User, role: int) -> None:
    if role != Role.OWNER:
        _keep_an_owner(corpus, user)
    Member.objects.update_or_create(corpus=corpus, user=user, defaults={"role": role})


@transaction.atomic
def remove_member(corpus: Corpus, user: User) -> None:
    """Their links, comments and history stay."""
    _keep_an_owner(corpus, user)
    corpus.members.filter(user=user).delete()


def _keep_an_owner(corpus: Corpus, leaving: User) -> None:
    owners = corpus.members.filter(role=Role.OWNER).select_for_update().order_by("pk")
    if [owner.user_id for owner in owners] == [leaving.pk]:
        raise InputError("A corpus needs an owner. Make someone else an owner first.")
