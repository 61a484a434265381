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
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=300)),
                ('function', models.CharField(max_length=200)),
                ('arguments', models.JSONField(default=dict)),
                ('long', models.BooleanField(default=False, help_text='One worker takes no long jobs, so short ones never starve.')),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed'), ('cancelled', 'Cancelled')], db_index=True, default='waiting', max_length=10)),
                ('progress', models.FloatField(default=0)),
                ('doing', models.CharField(blank=True, max_length=300)),
                ('message', models.TextField(blank=True, help_text='Why it failed, or what it has to say when done.')),
                ('result', models.JSONField(null=True)),
                ('cancelling', models.BooleanField(default=False)),
                ('dismissed', models.BooleanField(default=False)),
                ('worker', models.CharField(blank=True, max_length=40)),
                ('crashes', models.PositiveSmallIntegerField(default=0)),
                ('seen_at', models.DateTimeField(help_text='When its worker was last known to be alive.', null=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('ended_at', models.DateTimeField(null=True)),
                ('corpus', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='jobs', to='corpora.corpus')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='jobs', to=settings.AUTH_USER_MODEL)),
            ],
        ),
    ]
