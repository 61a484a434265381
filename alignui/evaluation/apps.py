from django.apps import AppConfig


class EvaluationConfig(AppConfig):
    name = "alignui.evaluation"

    def ready(self) -> None:
        from alignui.corpora.versions import replaced
        from alignui.editor.signals import writing
        from alignui.evaluation.audits import follow_revision
        from alignui.evaluation.verdicts import follow_undo

        writing.connect(follow_undo)
        replaced.connect(follow_revision)
