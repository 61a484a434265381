import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('corpora', '0001_initial'),
        ('runs', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Layer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_gold', models.BooleanField()),
                ('proposals', models.BooleanField(default=True, help_text='Without them, no method ever speaks in this layer.')),
                ('closed', models.BooleanField(default=False, help_text='A personal layer that is handed in can only be read.')),
                ('revision', models.PositiveIntegerField(default=0, help_text='The number of the last operation.')),
                ('link_count', models.IntegerField(default=0)),
                ('accepted_count', models.IntegerField(default=0)),
                ('doubtful_count', models.IntegerField(default=0)),
                ('flagged_count', models.IntegerField(default=0)),
                ('changed_at', models.DateTimeField(auto_now_add=True)),
                ('document', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='layers', to='corpora.document')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='layers', to=settings.AUTH_USER_MODEL)),
                ('started_from', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='runs.run')),
            ],
        ),
        migrations.CreateModel(
            name='Bookmark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.BigIntegerField()),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('layer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='editor.layer')),
            ],
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.BigIntegerField(help_text='Names the link by its first sentence: see rows.key_of.')),
                ('source', models.JSONField()),
                ('target', models.JSONField()),
                ('state', models.CharField(choices=[('unaligned', 'Not aligned yet'), ('proposed', 'Proposed'), ('pinned', 'Changed, not yet accepted'), ('accepted', 'Accepted'), ('not_text', 'Not text')], max_length=10)),
                ('confidence', models.FloatField(null=True)),
                ('reasons', models.JSONField()),
                ('alternatives', models.JSONField()),
                ('run_id', models.BigIntegerField(help_text='The run that proposed it; none after a realignment.', null=True)),
                ('how', models.CharField(blank=True, choices=[('singly', 'one by one'), ('read', 'as read'), ('picked', 'after being picked out for a look'), ('audit', 'in an audit'), ('bulk', 'in bulk'), ('import', 'by import'), ('adjudication', 'by adjudication')], max_length=12)),
                ('mark', models.CharField(blank=True, choices=[('loose', 'Loose'), ('partial', 'Partial'), ('mistranslated', 'Mistranslated')], max_length=14)),
                ('flagged', models.BooleanField()),
                ('comment', models.TextField(blank=True)),
                ('words', models.JSONField(help_text='Word links, in a form that only the words app reads.', null=True)),
                ('version', models.PositiveIntegerField(help_text='The operation that made it so. Undo brings the old one back.')),
                ('doubtful', models.BooleanField()),
                ('source_count', models.PositiveIntegerField()),
                ('target_count', models.PositiveIntegerField()),
                ('place', models.BigIntegerField(help_text='Orders the rows by the source: see places.')),
                ('target_place', models.BigIntegerField()),
                ('accepted_by', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('layer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='links', to='editor.layer')),
            ],
        ),
        migrations.CreateModel(
            name='Operation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('uid', models.CharField(help_text='Made by the client, so that a request sent twice applies once.', max_length=64)),
                ('client', models.CharField(blank=True, help_text='The browser tab that sent it.', max_length=64)),
                ('kind', models.CharField(max_length=30)),
                ('summary', models.TextField()),
                ('key', models.BigIntegerField(help_text='Of the link that it chiefly concerns.', null=True)),
                ('reverses', models.PositiveIntegerField(help_text='The operation that an undo or a redo concerns.', null=True)),
                ('undone_by', models.PositiveIntegerField(null=True)),
                ('change', models.BinaryField(help_text='The links before and after: see changes.Change.')),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('layer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='operations', to='editor.layer')),
                ('user', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Rejection',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('operation', models.PositiveIntegerField()),
                ('key', models.BigIntegerField()),
                ('source', models.JSONField()),
                ('target', models.JSONField()),
                ('layer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='rejections', to='editor.layer')),
            ],
        ),
        migrations.CreateModel(
            name='Sentence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField(choices=[(0, 'Source'), (1, 'Target'), (2, 'Pivot')])),
                ('start', models.PositiveIntegerField()),
                ('end', models.PositiveIntegerField(help_text='Equals the start for a line that a person added.')),
                ('text', models.TextField()),
                ('original', models.TextField(help_text='Set only if the text was corrected.', null=True)),
                ('label', models.TextField(help_text='Its number: 42, or 42a after a cut.')),
                ('paragraph', models.PositiveIntegerField()),
                ('kind', models.CharField(max_length=10)),
                ('link_key', models.BigIntegerField()),
                ('search_key', models.TextField(help_text='The text as it is searched, where that differs.', null=True)),
                ('layer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='sentences', to='editor.layer')),
            ],
        ),
        migrations.AddConstraint(
            model_name='layer',
            constraint=models.UniqueConstraint(condition=models.Q(('is_gold', True)), fields=('document',), name='one_gold_layer'),
        ),
        migrations.AddConstraint(
            model_name='layer',
            constraint=models.UniqueConstraint(fields=('document', 'owner'), name='one_layer_a_person'),
        ),
        migrations.AddConstraint(
            model_name='bookmark',
            constraint=models.UniqueConstraint(fields=('layer', 'user'), name='one_bookmark_a_person'),
        ),
        migrations.AddIndex(
            model_name='link',
            index=models.Index(fields=['layer', 'place'], name='links_by_source'),
        ),
        migrations.AddIndex(
            model_name='link',
            index=models.Index(fields=['layer', 'target_place'], name='links_by_target'),
        ),
        migrations.AddIndex(
            model_name='link',
            index=models.Index(condition=models.Q(('doubtful', True)), fields=['layer', 'place', 'confidence'], name='doubtful_links'),
        ),
        migrations.AddIndex(
            model_name='link',
            index=models.Index(condition=models.Q(('flagged', True)), fields=['layer', 'place'], name='flagged_links'),
        ),
        migrations.AddIndex(
            model_name='link',
            index=models.Index(condition=models.Q(('words__isnull', False)), fields=['layer'], name='links_with_words'),
        ),
        migrations.AddConstraint(
            model_name='link',
            constraint=models.UniqueConstraint(fields=('layer', 'key'), name='one_link_a_key'),
        ),
        migrations.AddIndex(
            model_name='operation',
            index=models.Index(fields=['layer', 'user', 'undone_by', 'number'], name='undo_stack'),
        ),
        migrations.AddConstraint(
            model_name='operation',
            constraint=models.UniqueConstraint(fields=('layer', 'number'), name='one_operation_a_number'),
        ),
        migrations.AddConstraint(
            model_name='operation',
            constraint=models.UniqueConstraint(fields=('layer', 'uid'), name='applied_once'),
        ),
        migrations.AddIndex(
            model_name='rejection',
            index=models.Index(fields=['layer', 'key'], name='rejections_by_link'),
        ),
        migrations.AddConstraint(
            model_name='sentence',
            constraint=models.UniqueConstraint(fields=('layer', 'side', 'start'), name='one_sentence_a_start'),
        ),
    ]
