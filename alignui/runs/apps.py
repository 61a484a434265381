from django.apps import AppConfig


class RunsConfig(AppConfig):
    name = "alignui.runs"

    def ready(self) -> None:
        from alignui.corpora.versions import replaced
        from alignui.editor.signals import applied
        from alignui.runs.revisions import carry_proposed_runs
        from alignui.runs.schedule import after_edit

        applied.connect(after_edit)
        replaced.connect(carry_proposed_runs)
