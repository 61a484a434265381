from django.apps import AppConfig


class WordsConfig(AppConfig):
    name = "alignui.words"

    def ready(self) -> None:
        from alignui.editor.signals import applied
        from alignui.words.upkeep import after_edit

        applied.connect(after_edit)
