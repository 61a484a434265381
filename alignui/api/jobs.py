from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from alignui.api.base import Endpoint, JobSerializer
from alignui.corpora.access import get_corpus
from alignui.runs.jobs import queue


class Jobs(Endpoint):
    @extend_schema(responses=JobSerializer(many=True))
    def get(self, request: Request, corpus_id: int) -> Response:
        """A corpus's work in the background, newest first."""
        return self.page(JobSerializer, get_corpus(self.user, corpus_id).jobs.order_by("-pk"))


class OneJob(Endpoint):
    @extend_schema(responses=JobSerializer)
    def get(self, request: Request, job_id: int) -> Response:
        """A job and its progress."""
        return Response(JobSerializer(get_object_or_404(queue.jobs_of(self.user), pk=job_id)).data)


class Cancel(Endpoint):
    @extend_schema(request=None, responses=JobSerializer)
    def post(self, request: Request, job_id: int) -> Response:
        """Cancel a job. One that is running stops within moments."""
        queue.cancel(job := queue.get_job_to_change(self.user, job_id))
        job.refresh_from_db()
        return Response(JobSerializer(job).data)


urlpatterns = [
    path("corpora/<int:corpus_id>/jobs/", Jobs.as_view(), name="jobs"),
    path("jobs/<int:job_id>/", OneJob.as_view(), name="job"),
    path("jobs/<int:job_id>/cancel/", Cancel.as_view(), name="cancel"),
]
