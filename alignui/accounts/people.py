"""The installation's accounts, which its administrators look after."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction

from aligners.errors import InputError
from alignui.corpora.models import Corpus, Member, Role
from alignui.pages import SignedIn
from alignui.prepared import by_primary_key
from alignui.teams.members import remove_member

with_ids = by_primary_key(User)


def administrator(request: SignedIn) -> User:
    if not request.user.is_superuser:
        raise PermissionDenied("Only an administrator of this installation may do that.")
    return request.user


def find(username: str) -> User | None:
    """Phones capitalise what is typed, so letter case does not count."""
    named = User.objects.filter(username=username).first()
    return named or User.objects.filter(username__iexact=username).first()


@transaction.atomic
def remove(user: User, *, by: User) -> list[Corpus]:
    """Shut a person out, keeping their work. Gives the corpora that pass to `by` for want of another owner."""
    _not_oneself(user, by)
    inherited = []
    for member in user.memberships.select_related("corpus"):
        owners = member.corpus.members.filter(role=Role.OWNER).exclude(user=user)
        if not owners.exists():
            Member.objects.update_or_create(corpus=member.corpus, user=by, defaults={"role": Role.OWNER})
            inherited.append(member.corpus)
        remove_member(member.corpus, user)
    user.is_active = user.is_superuser = False
    user.set_unusable_password()  # which ends their sessions for good, even if they are let back in
    user.save()
    user.password_links.all().delete()
    user.links_made.all().delete()
    return inherited


def reinstate(user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])


@transaction.atomic
def set_administrator(user: User, is_one: bool, *, by: User) -> None:
    _not_oneself(user, by)
    user.is_superuser = is_one
    user.save(update_fields=["is_superuser"])
    if not is_one:
        user.links_made.all().delete()


def _not_oneself(user: User, by: User) -> None:
    if user == by:
        raise InputError("You cannot do that to your own account. Ask another administrator.")
