from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from alignui.api import corpora, documents, editing, exports, jobs, language, pages, runs, scores, training, words

app_name = "api"
urlpatterns = [
    path("", pages.reference, name="reference"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("tokens/", pages.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", pages.revoke, name="revoke"),
    *corpora.urlpatterns,
    *documents.urlpatterns,
    *editing.urlpatterns,
    *exports.urlpatterns,
    *runs.urlpatterns,
    *scores.urlpatterns,
    *training.urlpatterns,
    *language.urlpatterns,
    *words.urlpatterns,
    *jobs.urlpatterns,
]
