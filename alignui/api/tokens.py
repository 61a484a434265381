"""Making API tokens, and knowing a request by one."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.utils import timezone
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from aligners.errors import InputError
from alignui.api.models import Token

MOST_TOKENS = 100
_PREFIX = "alignui_"


def make_token(user: User, name: str, random_part: str = "") -> str:
    """Gives the secret, of which only a digest is stored."""
    if user.api_tokens.count() >= MOST_TOKENS:
        raise InputError(f"You have {MOST_TOKENS} tokens, which is the limit. Revoke one first.")
    secret = _PREFIX + (random_part or secrets.token_urlsafe(32))
    user.api_tokens.create(name=name, digest=_digest(secret))
    return secret


def working_secret(user: User, random_part: str) -> str:
    """The secret that was made from this, unless it has been revoked."""
    secret = _PREFIX + random_part
    return secret if user.api_tokens.filter(digest=_digest(secret)).exists() else ""


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = Token.objects.select_related("user").filter(digest=_digest(key), user__is_active=True).first()
        if not token:
            raise AuthenticationFailed("That token is unknown, or has been revoked.")
        if token.used_on != (today := timezone.localdate()):  # a write a day, not one for each request
            Token.objects.filter(pk=token.pk).update(used_on=today)
        return token.user, token
