from django.apps import AppConfig


class LanguageConfig(AppConfig):
    name = "alignui.language"

    def ready(self) -> None:
        from alignui.corpora.versions import replaced
        from alignui.language.damage import follow_revision

        replaced.connect(follow_revision)
