from django.urls import path

from alignui.editor.views import live, lookups, page, queue

LAYER = "layers/<int:layer_id>/"

app_name = "editor"
urlpatterns = [
    path("corpora/<int:corpus_id>/review/", queue.queue, name="queue"),
    path("corpora/<int:corpus_id>/review/next/", queue.next_in_queue, name="next"),
    path("corpora/<int:corpus_id>/review/cards/", queue.cards, name="cards"),
    path("documents/<int:document_id>/", page.document, name="document"),
    path("documents/<int:document_id>/by-hand/", page.start_by_hand, name="by_hand"),
    path(LAYER, page.layer, name="layer"),
    path(f"{LAYER}changes/", live.changes, name="changes"),
    path(f"{LAYER}refresh/", live.refresh, name="refresh"),
    path(f"{LAYER}rows/", live.rows, name="rows"),
    path(f"{LAYER}pulse/", live.pulse, name="pulse"),
    path(f"{LAYER}map/", lookups.layer_map, name="map"),
    path(f"{LAYER}search/", lookups.search, name="search"),
    path(f"{LAYER}spellings/", lookups.spellings, name="spellings"),
    path(f"{LAYER}above/", lookups.above, name="above"),
    path(f"{LAYER}sure/", lookups.sure, name="sure"),
    path(f"{LAYER}replace/", lookups.replace, name="replace"),
    path(f"{LAYER}history/", lookups.history, name="history"),
]
