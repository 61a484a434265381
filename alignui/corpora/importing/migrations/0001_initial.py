import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('corpora', '0001_initial'),
        ('jobs', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Draft',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=300)),
                ('source_count', models.PositiveIntegerField()),
                ('target_count', models.PositiveIntegerField()),
                ('link_count', models.PositiveIntegerField()),
                ('has_equal_lines', models.BooleanField(default=False)),
                ('notes', models.JSONField()),
                ('warnings', models.JSONField(help_text='A draft that has any is left out, unless the person insists.')),
                ('opening', models.JSONField(help_text='The first rows of its preview.')),
            ],
        ),
        migrations.CreateModel(
            name='Part',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('group', models.JSONField(help_text='A formats.batch.Group.')),
                ('by_hand', models.BooleanField(default=False)),
                ('is_read', models.BooleanField(default=False)),
                ('error', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='Contents',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('packed', models.BinaryField()),
                ('draft', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='contents', to='importing.draft')),
            ],
        ),
        migrations.AddField(
            model_name='draft',
            name='part',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='drafts', to='importing.part'),
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lines', models.CharField(choices=[('running', 'Find the sentences for me'), ('sentences', 'Each line is one sentence'), ('parallel', 'The lines are already aligned: each translates the same line of the other text')], default='running', max_length=10)),
                ('pivot_lang', models.CharField(blank=True, max_length=12)),
                ('refused', models.JSONField(default=list, help_text='Why some files were not taken at all.')),
                ('problems', models.JSONField(default=list, help_text='Why some files could not be sorted into parts.')),
                ('unpaired', models.JSONField(default=list)),
                ('is_ready', models.BooleanField(default=False, help_text='Its preview is up to date.')),
                ('is_closed', models.BooleanField(default=False, help_text='It is being stored, and has no preview any more.')),
                ('changed_at', models.DateTimeField(auto_now=True)),
                ('corpus', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='corpora.corpus')),
                ('job', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='jobs.job')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddField(
            model_name='part',
            name='upload',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='importing.upload'),
        ),
        migrations.CreateModel(
            name='StagedFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=500)),
                ('size', models.PositiveIntegerField()),
                ('is_apart', models.BooleanField(default=False, help_text='A person undid its pairing, so its name pairs it no more.')),
                ('data', models.BinaryField()),
                ('upload', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='files', to='importing.upload')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('upload', 'name'), name='one_file_a_name')],
            },
        ),
    ]
