from django.urls import path

from alignui.runs.jobs import views

app_name = "jobs"
urlpatterns = [
    path("jobs/", views.show, name="mine"),
    path("corpora/<int:corpus_id>/jobs/", views.show, name="panel"),
    *(path(f"jobs/<int:job_id>/{name}/", views.change, {"action": name}, name=name) for name in views.ACTIONS),
]
