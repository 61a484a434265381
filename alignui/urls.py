from django.urls import include, path

urlpatterns = [
    path("", include("alignui.editor.urls")),  # first, since most requests are the editor's
    path("", include("alignui.accounts.urls")),
    path("", include("alignui.corpora.urls")),
    path("", include("alignui.corpora.importing.urls")),
    path("", include("alignui.corpora.exporting.urls")),
    path("", include("alignui.runs.urls")),
    path("", include("alignui.runs.jobs.urls")),
    path("", include("alignui.evaluation.urls")),
    path("", include("alignui.teams.urls")),
    path("", include("alignui.words.urls")),
    path("", include("alignui.language.urls")),
    path("help/", include("alignui.help")),
    path("api/", include("alignui.api.urls")),
]

handler400 = "alignui.serving.error_pages.bad_request"
handler403 = "alignui.serving.error_pages.forbidden"
handler404 = "alignui.serving.error_pages.not_found"
handler500 = "alignui.serving.error_pages.server_error"
