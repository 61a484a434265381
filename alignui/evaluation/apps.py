from django.apps import AppConfig


class EvaluationConfig(AppConfig):
    name = "alignui.evaluation"

    def ready(self) -> None:
        from alignui.corpora.versions import replaced
        from alignui.editor.signals import applied, writing
        from alignui.evaluation.audits import follow_revision
        from alignui.evaluation.verdicts import follow_undo, reopen_wrong_links

        writing.connect(follow_undo)
        applied.connect(reopen_wrong_links)
        replaced.connect(follow_revision)
