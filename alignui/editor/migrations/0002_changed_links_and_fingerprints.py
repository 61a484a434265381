from django.conf import settings
from django.db import migrations, models


def count_changed_links(apps, schema_editor):
    database = schema_editor.connection.alias
    layers, links = (apps.get_model("editor", name).objects.using(database) for name in ("Layer", "Link"))
    counts = links.filter(state="pinned").values_list("layer").annotate(models.Count("pk"))
    for layer_id, count in list(counts):
        layers.filter(pk=layer_id).update(changed_count=count)


class Migration(migrations.Migration):

    dependencies = [
        ('editor', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='layer',
            name='changed_count',
            field=models.IntegerField(default=0, help_text='Links that are changed, but not yet accepted.'),
        ),
        migrations.AddField(
            model_name='operation',
            name='fingerprint',
            field=models.CharField(blank=True, default='', help_text='Of the edit that came with the uid. Old entries have none.', max_length=64),
        ),
        migrations.AddIndex(
            model_name='link',
            index=models.Index(condition=models.Q(('state', 'pinned')), fields=['layer', 'place'], name='changed_links'),
        ),
        migrations.RunPython(count_changed_links, migrations.RunPython.noop),
    ]
