from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


def revoke_with_password(instance: Any, **_: Any) -> None:
    """A new password, or removal, ends a person's tokens as it ends their sessions."""
    if instance._password is not None or not instance.is_active:
        instance.api_tokens.all().delete()


class ApiConfig(AppConfig):
    name = "alignui.api"

    def ready(self) -> None:
        post_save.connect(revoke_with_password, sender=settings.AUTH_USER_MODEL)
