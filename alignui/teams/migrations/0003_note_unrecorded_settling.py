from django.db import migrations

from alignui.teams.unrecorded import note_unrecorded_settling


def note(apps, schema_editor):
    layers, notes = (apps.get_model(name) for name in ("editor.Layer", "teams.UnrecordedSettling"))
    alias = schema_editor.connection.alias
    note_unrecorded_settling(layers.objects.using(alias), notes.objects.using(alias))


class Migration(migrations.Migration):
    dependencies = [("teams", "0002_settlements")]

    operations = [migrations.RunPython(note, migrations.RunPython.noop)]
