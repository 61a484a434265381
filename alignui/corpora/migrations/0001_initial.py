import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Corpus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('source_lang', models.CharField(max_length=12)),
                ('target_lang', models.CharField(max_length=12)),
                ('description', models.TextField(blank=True)),
                ('abbreviations', models.JSONField(blank=True, default=list)),
                ('is_sample', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('deleted_at', models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=300)),
                ('source', models.CharField(blank=True, max_length=500)),
                ('genre', models.CharField(blank=True, max_length=100)),
                ('date', models.DateField(blank=True, null=True)),
                ('licence', models.CharField(blank=True, max_length=200)),
                ('fold', models.PositiveSmallIntegerField(help_text='Never changes, so a score never rests on gold that was seen.')),
                ('status', models.CharField(choices=[('to_do', 'To do'), ('in_progress', 'In progress'), ('done', 'Done'), ('reviewed', 'Reviewed')], default='to_do', max_length=12)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('deleted_at', models.DateTimeField(blank=True, null=True)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='documents', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Text',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField(choices=[(0, 'Source'), (1, 'Target'), (2, 'Pivot')])),
                ('lang', models.CharField(max_length=12)),
                ('length', models.PositiveIntegerField()),
                ('sentence_count', models.PositiveIntegerField()),
                ('split', models.BinaryField()),
                ('document', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='texts', to='corpora.document')),
            ],
        ),
        migrations.CreateModel(
            name='TextChunk',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('content', models.TextField()),
                ('text', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='chunks', to='corpora.text')),
            ],
        ),
        migrations.CreateModel(
            name='DictionaryEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(max_length=200)),
                ('target', models.CharField(max_length=200)),
                ('verdict', models.CharField(choices=[('uploaded', 'Uploaded'), ('confirmed', 'Confirmed'), ('rejected', 'Rejected')], max_length=10)),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='dictionary', to='corpora.corpus')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('corpus', 'source', 'target'), name='one_verdict_an_entry')],
            },
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'Viewer'), (2, 'Annotator'), (3, 'Reviewer'), (4, 'Owner')])),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='corpora.corpus')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('corpus', 'user'), name='one_role_in_a_corpus')],
            },
        ),
        migrations.AddConstraint(
            model_name='text',
            constraint=models.UniqueConstraint(fields=('document', 'side'), name='one_text_a_side'),
        ),
        migrations.AddConstraint(
            model_name='textchunk',
            constraint=models.UniqueConstraint(fields=('text', 'number'), name='one_chunk_a_place'),
        ),
    ]
