from django.apps import AppConfig


class RunsConfig(AppConfig):
    name = "alignui.runs"

    def ready(self) -> None:
        from alignui.editor.signals import applied
        from alignui.runs.schedule import after_edit

        applied.connect(after_edit)
