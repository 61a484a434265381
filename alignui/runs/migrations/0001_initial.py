import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('corpora', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Schedule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('every', models.PositiveIntegerField(default=250, help_text='Newly accepted links; 0 for never.')),
                ('accepted_then', models.PositiveIntegerField(default=0, help_text='Accepted links at the last retraining.')),
                ('corpus', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='schedule', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Statistics',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('method', models.CharField(max_length=40)),
                ('sentence_count', models.PositiveIntegerField(help_text='The size of the corpus at the time.')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('arrays', models.BinaryField()),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='statistics', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Version',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('method', models.CharField(max_length=40)),
                ('number', models.PositiveIntegerField()),
                ('is_active', models.BooleanField(default=False)),
                ('imported_from', models.CharField(blank=True, max_length=300)),
                ('document_count', models.PositiveIntegerField(default=0)),
                ('link_count', models.PositiveIntegerField(default=0)),
                ('rejected_count', models.PositiveIntegerField(default=0)),
                ('trained_on', models.JSONField(default=dict, help_text="The gold layer's revision, by document.")),
                ('f1', models.FloatField(null=True)),
                ('shipped_f1', models.FloatField(null=True)),
                ('rival_f1', models.FloatField(null=True)),
                ('rival_number', models.PositiveIntegerField(default=0)),
                ('tested_links', models.PositiveIntegerField(default=0)),
                ('tested_in_parts', models.BooleanField(default=False, help_text='Parts of documents were held out, not whole ones.')),
                ('seconds', models.FloatField(default=0)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('model', models.BinaryField()),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='versions', to='corpora.corpus')),
                ('created_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Setup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('kind', models.CharField(choices=[('method', 'Method'), ('vote', 'Vote'), ('outside', 'Outside')], default='method', max_length=10)),
                ('method', models.CharField(max_length=40)),
                ('title', models.CharField(max_length=300)),
                ('parameters', models.JSONField(default=dict, help_text="Those that differ from the method's defaults.")),
                ('seen', models.JSONField(default=list, help_text='Fingerprints of the texts on whose gold it was trained or tuned.')),
                ('is_tuned', models.BooleanField(default=False)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='setups', to='corpora.corpus')),
                ('version', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='setups', to='runs.version')),
            ],
        ),
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('links', models.BinaryField()),
                ('explanations', models.BinaryField(help_text='Reasons and alternatives, for runs offered in the editor.', null=True)),
                ('seconds', models.FloatField(null=True)),
                ('gold_seen', models.PositiveIntegerField(help_text="The revision of this document's gold that it saw.", null=True)),
                ('is_scored', models.BooleanField(default=True, help_text="It is its setup's latest run that saw none of that gold.")),
                ('out_of_fold', models.BooleanField(default=False, help_text='Trained or tuned again without this document.')),
                ('dictionary_size', models.PositiveIntegerField(default=0)),
                ('release', models.CharField(help_text='Of alignui.', max_length=20)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('document', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='corpora.document')),
                ('setup', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='runs.setup')),
            ],
            options={
                'indexes': [models.Index(fields=['document', 'is_scored', 'setup'], name='scored_runs')],
            },
        ),
        migrations.CreateModel(
            name='Study',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('method', models.CharField(max_length=40)),
                ('kind', models.CharField(choices=[('tuning', 'Tuning'), ('rounds', 'Rounds'), ('markers', 'Markers')], max_length=10)),
                ('outcome', models.JSONField()),
                ('signature', models.TextField()),
                ('made_at', models.DateTimeField(auto_now=True)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='studies', to='corpora.corpus')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('corpus', 'method', 'kind'), name='one_study_a_kind')],
            },
        ),
        migrations.AddConstraint(
            model_name='version',
            constraint=models.UniqueConstraint(fields=('corpus', 'method', 'number'), name='one_version_a_number'),
        ),
        migrations.AddConstraint(
            model_name='version',
            constraint=models.UniqueConstraint(condition=models.Q(('is_active', True)), fields=('corpus', 'method'), name='one_active_version'),
        ),
        migrations.AddConstraint(
            model_name='setup',
            constraint=models.UniqueConstraint(fields=('corpus', 'key'), name='one_setup_a_key'),
        ),
    ]
