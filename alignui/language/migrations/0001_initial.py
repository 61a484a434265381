import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('corpora', '0001_initial'),
        ('editor', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='RightSpelling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('word', models.TextField()),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='right_spellings', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Training',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('complete', models.BooleanField(default=False)),
                ('accepted', models.PositiveIntegerField(help_text='How many links the corpus had accepted.')),
                ('pairs', models.PositiveIntegerField(help_text='How many of them it learnt from.')),
                ('curve', models.JSONField(help_text='aligners.translation.quality.Point rows, once they are measured.', null=True)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='language_trainings', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Suspect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField(choices=[(0, 'Source'), (1, 'Target'), (2, 'Pivot')])),
                ('start', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('word', models.TextField()),
                ('word_start', models.PositiveIntegerField()),
                ('reason', models.CharField(max_length=100)),
                ('surprise', models.FloatField()),
                ('layer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='editor.layer')),
                ('training', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='suspects', to='language.training')),
            ],
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lang', models.CharField(max_length=12)),
                ('kind', models.CharField(choices=[('text', 'Text'), ('treebank', 'Treebank')], max_length=10)),
                ('name', models.CharField(max_length=300)),
                ('sentences', models.PositiveIntegerField()),
                ('content', models.TextField(help_text='A sentence to a line, or CoNLL-U.')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='language_uploads', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='NameCorrection',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lang', models.CharField(max_length=12)),
                ('name', models.CharField(help_text='Its key: see aligners.text.names.finder.name_key.', max_length=200)),
                ('kind', models.CharField(choices=[('person', 'Person'), ('place', 'Place'), ('organisation', 'Organisation'), ('other', 'Other name'), ('none', 'Not a name')], max_length=12)),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='name_corrections', to='corpora.corpus')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('corpus', 'lang', 'name'), name='one_kind_a_name')],
            },
        ),
        migrations.CreateModel(
            name='NamePair',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(max_length=200)),
                ('target', models.CharField(max_length=200)),
                ('kind', models.CharField(choices=[('person', 'Person'), ('place', 'Place'), ('organisation', 'Organisation'), ('other', 'Other name'), ('none', 'Not a name')], help_text='“Not a name” keeps a wrong pair out.', max_length=12)),
                ('links', models.PositiveIntegerField(default=0)),
                ('checked', models.BooleanField(default=False)),
                ('search_key', models.TextField(help_text='Both names by sound, so that they can be typed in any script.')),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='name_pairs', to='corpora.corpus')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('corpus', 'source', 'target'), name='one_entry_a_pair')],
            },
        ),
        migrations.CreateModel(
            name='Part',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('data', models.BinaryField()),
                ('training', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='language.training')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('training', 'name'), name='one_part_a_name')],
            },
        ),
        migrations.CreateModel(
            name='WordCorrection',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lang', models.CharField(max_length=12)),
                ('word', models.CharField(help_text='Its match key.', max_length=200)),
                ('lemma', models.CharField(max_length=200)),
                ('pos', models.CharField(choices=[('NOUN', 'noun'), ('PROPN', 'proper noun'), ('PRON', 'pronoun'), ('VERB', 'verb'), ('AUX', 'auxiliary'), ('ADJ', 'adjective'), ('ADV', 'adverb'), ('ADP', 'adposition'), ('DET', 'determiner'), ('NUM', 'numeral'), ('CCONJ', 'conjunction'), ('SCONJ', 'subordinator'), ('PART', 'particle'), ('INTJ', 'interjection'), ('X', 'other')], max_length=6)),
                ('labels', models.JSONField(default=list)),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='word_corrections', to='corpora.corpus')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('corpus', 'lang', 'word'), name='one_analysis_a_word')],
            },
        ),
    ]
