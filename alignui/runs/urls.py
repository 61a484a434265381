from django.urls import path

from alignui.runs.views import learning, methods

CORPUS = "corpora/<int:corpus_id>/"
VERSION = f"{CORPUS}versions/<slug:name>/<int:number>/"

app_name = "runs"
urlpatterns = [
    path(f"{CORPUS}methods/", methods.methods, name="methods"),
    path(f"{CORPUS}methods/<slug:name>/", methods.method, name="method"),
    path(f"{CORPUS}methods/<slug:name>/links/", methods.trial, name="trial"),
    path(f"{CORPUS}compare/", methods.compare, name="compare"),
    path(f"{CORPUS}setups/<int:setup_id>/", methods.change_setup, name="setup"),
    path(f"{CORPUS}setups/<int:setup_id>/links/", methods.links, name="links"),
    path(f"{CORPUS}vote/", methods.vote, name="vote"),
    path(f"{CORPUS}outside/", methods.upload, name="outside"),
    path(f"{CORPUS}outside/sentences/", methods.sentences, name="sentences"),
    path(f"{CORPUS}scores/learning/", learning.learning, name="learning"),
    path(f"{CORPUS}retrain/", learning.retrain, name="retrain"),
    path(f"{CORPUS}retrain/schedule/", learning.set_schedule, name="schedule"),
    path(f"{CORPUS}propose/", learning.offer, name="offer"),
    path(f"{CORPUS}versions/import/", learning.import_model, name="import_model"),
    path(f"{VERSION}use/", learning.activate, name="activate"),
    path(f"{VERSION}export/", learning.export, name="export_model"),
]
