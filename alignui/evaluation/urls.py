from django.urls import path

from alignui.evaluation import audit_views, views

CORPUS = "corpora/<int:corpus_id>/scores/"
DOCUMENT = "documents/<int:document_id>/scores/"
FOR_BOTH = {
    "errors": views.errors,
    "pair": views.pair,
    "confidence": views.trust,
    "links": views.links,
    "audit": audit_views.audit,
    "draw": audit_views.draw_audit,
    "cancel": audit_views.cancel_audit,
}

app_name = "evaluation"
urlpatterns = [
    path(CORPUS, views.overview, name="scores"),
    path(f"{CORPUS}documents/", views.documents, name="documents"),
    path(f"{CORPUS}progress/", views.work, name="progress"),
    path(f"{CORPUS}progress/links/", views.standing, name="standing"),
    path(f"{CORPUS}audit/<int:item_id>/", audit_views.judge_item, name="judge_item"),
    path(DOCUMENT, views.overview, name="document"),
    path(f"{DOCUMENT}path/", views.dots, name="document_path"),
    *(path(f"{CORPUS}{name}/", view, name=name) for name, view in FOR_BOTH.items()),
    *(path(f"{DOCUMENT}{name}/", view, name=f"document_{name}") for name, view in FOR_BOTH.items()),
]
