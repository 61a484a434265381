from django.urls import include, path

from alignui.language.views import editor, names, tools, words

app_name = "language"

of_a_corpus = [
    path("", tools.tools, name="tools"),
    path("train/", tools.train, name="train"),
    path("uploads/<int:upload_id>/remove/", tools.remove_upload, name="remove_upload"),
    path("translate/", tools.translate, name="translate"),
    path("quality/", tools.quality, name="scores"),
    path("model/", tools.model, name="model"),
    path("model/<str:lang>/<str:unit>.arpa", tools.arpa, name="arpa"),
    path("damage/", tools.damage, name="damage"),
    path("damage/<int:suspect_id>/right/", tools.call_right, name="call_right"),
    path("forms/", words.forms, name="forms"),
    path("word/", words.word, name="word"),
    path("word/correct/", words.correct, name="correct"),
    path("names/", names.glossary, name="glossary"),
    path("names/check/", names.check, name="check_pair"),
    path("names/glossary.<str:format_name>", names.export, name="export_glossary"),
]

urlpatterns = [
    path("corpora/<int:corpus_id>/language/", include(of_a_corpus)),
    path("layers/<int:layer_id>/language/draft/", editor.draft, name="draft"),
    path("layers/<int:layer_id>/language/names/", editor.names, name="names"),
]
