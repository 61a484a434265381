import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('corpora', '0001_initial'),
        ('editor', '0001_initial'),
        ('runs', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='GoldCard',
            fields=[
                ('layer', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='editor.layer')),
                ('stamp', models.CharField(max_length=80)),
                ('reviewed', models.PositiveIntegerField(help_text='Two-sided links in reviewed stretches or settled audit samples.')),
                ('audited', models.PositiveIntegerField(help_text='Those of them that only an audit brought in.')),
                ('one_sided', models.PositiveIntegerField()),
                ('in_bulk', models.PositiveIntegerField()),
                ('picked', models.PositiveIntegerField(help_text='Accepted one by one, but in no reviewed stretch.')),
                ('days', models.JSONField(help_text='How many of the accepted links were last changed on each day.')),
            ],
        ),
        migrations.CreateModel(
            name='RunCard',
            fields=[
                ('run', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='card', serialize=False, to='runs.run')),
                ('stamp', models.CharField(max_length=80)),
                ('counts', models.BinaryField()),
                ('blocks', models.BinaryField()),
                ('levels', models.BinaryField()),
                ('found', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Audit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('population', models.PositiveIntegerField()),
                ('is_settled', models.BooleanField(default=False, help_text='All of its links are gold now, the wrong ones mended.')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='audits', to='corpora.corpus')),
                ('created_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('document', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='audits', to='corpora.document')),
            ],
        ),
        migrations.CreateModel(
            name='AuditItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.JSONField()),
                ('target', models.JSONField()),
                ('is_right', models.BooleanField(null=True)),
                ('audit', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='items', to='evaluation.audit')),
                ('layer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='editor.layer')),
            ],
        ),
    ]
