from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class ServingConfig(AppConfig):
    name = "alignui.serving"

    def ready(self) -> None:
        from alignui.serving.backups import before_migrating

        # The signal is sent once for each app that has models; one of them is enough.
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("corpora"))
