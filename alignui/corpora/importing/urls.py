from django.urls import path

from alignui.corpora.importing import other_views, revising_views, views

app_name = "importing"
_UPLOAD = "corpora/<int:corpus_id>/add/<int:upload_id>/"
urlpatterns = [
    path("corpora/<int:corpus_id>/add/", views.add, name="add"),
    path(_UPLOAD, views.preview, name="preview"),
    path(_UPLOAD + "change/", views.change, name="change"),
    path(_UPLOAD + "confirm/", views.confirm, name="confirm"),
    path(_UPLOAD + "sentences/<int:draft_id>/", views.sentences, name="sentences"),
    path("documents/<int:document_id>/revise/", revising_views.revise, name="revise"),
    path("documents/<int:document_id>/revise/<int:upload_id>/", revising_views.revision, name="revision"),
    path("corpora/<int:corpus_id>/dictionary/upload/", other_views.dictionary, name="dictionary"),
    path("corpora/import/", other_views.archive, name="archive"),
]
