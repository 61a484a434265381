from django.urls import path

from alignui.words import views

WORDS = "corpora/<int:corpus_id>/words/"

app_name = "words"
urlpatterns = [
    path(WORDS, views.concordance, name="concordance"),
    path(f"{WORDS}lexicon/", views.lexicon, name="lexicon"),
    path(f"{WORDS}lexicon/examples/", views.examples, name="examples"),
    path(f"{WORDS}lexicon/verdict/", views.verdict, name="verdict"),
    path(f"{WORDS}update/", views.update, name="update"),
    path(f"{WORDS}links/", views.files, name="files"),
    path(f"{WORDS}links/export/", views.export, name="export"),
    path("corpora/<int:corpus_id>/scores/words/", views.scores, name="scores"),
    path("layers/<int:layer_id>/words/<int:key>/", views.link_words, name="link"),
]
