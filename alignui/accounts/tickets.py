"""Secrets that a page can show again after a reload, though they are never stored.

The page's address holds a ticket. The secret follows from that, the browser's session and the installation's key,
so the address is of no use to anyone else, nor to its owner after a few minutes.
"""

import base64
import secrets
from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

LIFE = timedelta(minutes=10)


def new_ticket() -> str:
    return TimestampSigner(salt="ticket", sep=".").sign(secrets.token_hex(16))


def secret_of(request: HttpRequest, ticket: str) -> str:
    """Empty once the ticket has run out."""
    try:
        nonce = TimestampSigner(salt="ticket", sep=".").unsign(ticket, max_age=LIFE)
    except BadSignature:
        return ""
    digest = salted_hmac("ticket", f"{request.session.session_key}:{nonce}", algorithm="sha256").digest()
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")
