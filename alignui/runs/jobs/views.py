from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from alignui.corpora.access import get_corpus
from alignui.runs.jobs import queue
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.panel import SHOWN, panel

ACTIONS = {"cancel": queue.cancel, "retry": queue.retry, "dismiss": queue.dismiss}


@require_safe
def show(request: HttpRequest, corpus_id: int | None = None) -> HttpResponse:
    return _panel(request, corpus_id)


@require_POST
def change(request: HttpRequest, job_id: int, action: str) -> HttpResponse:
    job = queue.get_job_to_change(request.user, job_id)
    ACTIONS[action](job)
    return _panel(request, job.corpus_id)


def _panel(request: HttpRequest, corpus_id: int | None) -> HttpResponse:
    """The panel anew. If a job that it was showing has ended, the page is told, or reloaded."""
    corpus = None if corpus_id is None else get_corpus(request.user, corpus_id)
    context = panel(request.user, corpus, refresh="refresh" in request.GET)
    response = render(request, "jobs/panel.html", context)
    watched = [int(each) for each in request.GET.getlist("job")[:SHOWN] if each.isdecimal() and len(each) < 18]
    if watched and Job.objects.filter(pk__in=watched, corpus=corpus).exclude(state__in=Job.ACTIVE).exists():
        return HttpResponseClientRefresh() if context["refresh"] else trigger_client_event(response, "jobEnded")
    return response
