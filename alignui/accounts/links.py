"""Making and using one-time links."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from axes.utils import reset as lift_lockout
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from aligners.errors import InputError
from alignui.accounts.models import OneTimeLink
from alignui.corpora.models import Corpus, Member

Purpose = OneTimeLink.Purpose
LIFE = {
    Purpose.FIRST_ACCOUNT: timedelta(days=1),
    Purpose.PASSWORD: timedelta(days=1),
    Purpose.INVITATION: timedelta(days=7),
}
SPENT = "This link has been used, withdrawn or has expired. Sign in if you have an account, or ask for a new link."


def first_account_path() -> str | None:
    """While the installation has no owner, a link that creates one. Earlier ones stop working."""
    OneTimeLink.objects.filter(purpose=Purpose.FIRST_ACCOUNT).delete()
    return None if _has_owner() else _make(Purpose.FIRST_ACCOUNT)


def invitation_path(
    made_by: User, name: str, corpus: Corpus | None = None, role: int | None = None, *, token: str = ""
) -> str:
    return _make(Purpose.INVITATION, token, made_by=made_by, name=name, corpus=corpus, role=role if corpus else None)


def password_path(user: User, made_by: User | None = None, *, token: str = "") -> str:
    user.password_links.all().delete()
    return _make(Purpose.PASSWORD, token, user=user, made_by=made_by)


def open_invitations() -> QuerySet[OneTimeLink]:
    return _live().filter(purpose=Purpose.INVITATION).select_related("corpus").order_by("-pk")


def find(token: str) -> OneTimeLink | None:
    link = _live().filter(digest=_digest(token)).select_related("corpus", "user", "made_by").first()
    return None if link and link.purpose == Purpose.FIRST_ACCOUNT and _has_owner() else link


@transaction.atomic
def use(link: OneTimeLink, user: User) -> None:
    """Spend a link on a new account or a new password. `user` has its password set and is not yet saved."""
    if not _live().filter(pk=link.pk).delete()[0]:
        raise InputError(SPENT)
    user.is_superuser |= link.purpose == Purpose.FIRST_ACCOUNT
    user.save()
    if link.corpus and link.role:
        Member.objects.create(corpus=link.corpus, user=user, role=link.role)
    lift_lockout(username=user.username)


def _make(purpose: Purpose, token: str = "", **fields: Any) -> str:
    token = token or secrets.token_urlsafe(32)
    expiry = timezone.now() + LIFE[purpose]
    OneTimeLink.objects.create(digest=_digest(token), purpose=purpose, expires_at=expiry, **fields)
    return reverse("accounts:welcome", args=[token])


def _live() -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(expires_at__gt=timezone.now())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _has_owner() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()
