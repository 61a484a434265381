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
            name='IndexedLayer',
            fields=[
                ('layer', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='indexed', serialize=False, to='editor.layer')),
                ('revision', models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Scorecard',
            fields=[
                ('corpus', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='corpora.corpus')),
                ('made_at', models.DateTimeField(auto_now=True)),
                ('pair_count', models.PositiveIntegerField()),
                ('signature', models.TextField()),
                ('rows', models.JSONField(help_text='A model, a variant of it, and the counts of a WordScore.')),
            ],
        ),
        migrations.CreateModel(
            name='WordModel',
            fields=[
                ('corpus', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='corpora.corpus')),
                ('learnt', models.BinaryField(null=True)),
                ('learnt_at', models.DateTimeField(null=True)),
                ('release', models.CharField(blank=True, help_text='Another may cut words or stems otherwise.', max_length=40)),
                ('link_count', models.PositiveIntegerField(default=0, help_text='The size of the corpus then; 0 asks to learn again.')),
                ('corrections', models.PositiveIntegerField(default=0, help_text='How many were made since.')),
                ('edition', models.BigIntegerField(default=0, help_text='Of the lexicon that is shown.')),
            ],
        ),
        migrations.CreateModel(
            name='IndexedLink',
            fields=[
                ('place', models.BigIntegerField(help_text='Its layer and key: see reading.place_of.', primary_key=True, serialize=False)),
                ('fingerprint', models.BigIntegerField()),
                ('word_links', models.TextField(help_text='In Pharaoh form.')),
                ('layer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='editor.layer')),
            ],
        ),
        migrations.CreateModel(
            name='Segment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('ready', models.BooleanField(default=False)),
                ('places', models.BinaryField(help_text='Of its links, in order; 0 where one is struck out.')),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Bucket',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('postings', models.BinaryField()),
                ('segment', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='words.segment')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('segment', 'number'), name='one_bucket_a_number')],
            },
        ),
        migrations.CreateModel(
            name='Translation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('edition', models.BigIntegerField()),
                ('source', models.CharField(max_length=200)),
                ('target', models.CharField(max_length=200)),
                ('source_stem', models.BigIntegerField(help_text='See postings.code_of.')),
                ('target_stem', models.BigIntegerField()),
                ('count', models.PositiveIntegerField()),
                ('forward', models.FloatField(help_text="The share of the source word's occurrences that are linked to the target.")),
                ('backward', models.FloatField()),
                ('examples', models.JSONField(help_text='The places of a few links.')),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='corpora.corpus')),
            ],
            options={
                'indexes': [models.Index(fields=['corpus', 'edition', '-count', 'id'], name='commonest_translations'), models.Index(fields=['corpus', 'edition', 'source_stem'], name='translations_by_source'), models.Index(fields=['corpus', 'edition', 'target_stem'], name='translations_by_target')],
            },
        ),
    ]
