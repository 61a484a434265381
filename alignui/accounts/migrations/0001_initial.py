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
            name='OneTimeLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(help_text='Of the token, which is never stored.', max_length=64, unique=True)),
                ('purpose', models.CharField(choices=[('first_account', 'First Account'), ('invitation', 'Invitation'), ('password', 'Password')], max_length=15)),
                ('name', models.CharField(blank=True, help_text='Whom an invitation is for.', max_length=150)),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'Viewer'), (2, 'Annotator'), (3, 'Reviewer'), (4, 'Owner')], null=True)),
                ('expires_at', models.DateTimeField()),
                ('corpus', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='invitations', to='corpora.corpus')),
                ('made_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='links_made', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='password_links', to=settings.AUTH_USER_MODEL)),
            ],
        ),
    ]
