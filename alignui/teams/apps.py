from django.apps import AppConfig


class TeamsConfig(AppConfig):
    name = "alignui.teams"

    def ready(self) -> None:
        from alignui.editor.signals import writing
        from alignui.teams.status import follow_edit

        writing.connect(follow_edit)
