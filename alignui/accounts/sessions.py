"""Django's sessions in the database, read by a prepared query, since every request reads one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from alignui.prepared import by_primary_key

_sessions = by_primary_key(Session)


class SessionStore(db.SessionStore):  # the name is part of what signs a session
    def load(self) -> dict[str, Any]:
        for session in _sessions(self.session_key or ""):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()
