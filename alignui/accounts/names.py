"""What people are called on pages, in messages and in exports."""

import unicodedata
from collections import Counter

from django.contrib.auth.models import User
from django.db.models import QuerySet

from alignui.prepared import prepared


@prepared
def _accounts() -> QuerySet:
    return User.objects.values_list("pk", "username", "first_name", "last_name")


def display_names() -> dict[int, str]:
    """Everybody's name by their id, in one query. A name that two people share is followed by the user name."""
    people = [(pk, username, f"{first} {last}".strip()) for pk, username, first, last in _accounts()]
    uses = Counter(_appearance(name or username) for _, username, name in people)
    return {
        pk: f"{name} ({username})" if name and uses[_appearance(name)] > 1 else name or username
        for pk, username, name in people
    }


def name_of(user: User) -> str:
    """For one person. It makes a query, so for a list use `display_names`."""
    return display_names()[user.pk]


def _appearance(name: str) -> str:
    """Names that differ only in case, spacing or invisible characters are taken for the same."""
    visible = (each for each in unicodedata.normalize("NFKC", name) if unicodedata.category(each) not in ("Cf", "Zs"))
    return "".join(visible).casefold()
