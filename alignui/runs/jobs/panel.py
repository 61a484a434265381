"""What a page shows of the work in the background."""

from typing import Any

from django.db.models import Q

from alignui.corpora.access import Person
from alignui.corpora.models import Corpus
from alignui.runs.jobs.models import Job

SHOWN = 6


def panel(user: Person, corpus: Corpus | None, *, refresh: bool) -> dict[str, Any]:
    """Everybody's unfinished jobs in a corpus, and what one's own finished ones have to say."""
    mine = Q(user=user.pk or 0)
    unread = mine & Q(dismissed=False) & ~Q(message="")
    shown = Q(corpus=corpus) if corpus else mine & Q(corpus=None)
    jobs = list(Job.objects.filter(shown, Q(state__in=Job.ACTIVE) | unread).defer("arguments", "result").order_by("pk"))
    active = sorted((job for job in jobs if job.active), key=lambda job: job.state == Job.State.WAITING)
    return {
        "corpus": corpus,
        "user": user,
        "refresh": refresh,
        "active": active[:SHOWN],
        "more": len(active[SHOWN:]),
        "ended": [job for job in jobs if not job.active][-SHOWN:],
    }
