from django.apps import AppConfig


class TeamsConfig(AppConfig):
    name = "alignui.teams"

    def ready(self) -> None:
        from alignui.corpora.importing.older_archives import first_version_read
        from alignui.corpora.versions import replaced
        from alignui.editor.signals import writing
        from alignui.teams.revisions import carry_settlements
        from alignui.teams.status import follow_edit
        from alignui.teams.unrecorded import note_in_archive

        writing.connect(follow_edit)
        replaced.connect(carry_settlements)
        first_version_read.connect(note_in_archive)
