from django.urls import path

from alignui.corpora.views import corpora, deleted, documents

app_name = "corpora"
urlpatterns = [
    path("", corpora.corpus_list, name="list"),
    path("corpora/new/", corpora.new_corpus, name="new"),
    path("corpora/<int:corpus_id>/", documents.corpus_page, name="corpus"),
    path("corpora/<int:corpus_id>/settings/", corpora.corpus_settings, name="settings"),
    path("corpora/<int:corpus_id>/align/", documents.align_remaining, name="align"),
    path("corpora/<int:corpus_id>/delete/", corpora.delete_corpus, name="delete"),
    path("corpora/<int:corpus_id>/restore/", deleted.restore_corpus, name="restore"),
    path("corpora/<int:corpus_id>/delete-documents/", documents.delete_documents, name="delete_documents"),
    path("corpora/<int:corpus_id>/describe/", documents.describe_documents, name="describe"),
    path("documents/<int:document_id>/details/", documents.document_details, name="details"),
    path("documents/<int:document_id>/restore/", deleted.restore_document, name="restore_document"),
    path("deleted/", deleted.deleted_items, name="trash"),
]
