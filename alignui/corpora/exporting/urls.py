from django.urls import path

from alignui.corpora.exporting import views

app_name = "exporting"
urlpatterns = [
    path("corpora/<int:corpus_id>/export/", views.export, name="export"),
    path("corpora/<int:corpus_id>/export/download/", views.download, name="download"),
    path("corpora/<int:corpus_id>/export/release/", views.download_release, name="release"),
    path("corpora/<int:corpus_id>/export/archive/", views.download_archive, name="archive"),
]
