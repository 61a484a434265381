import os
import subprocess
import sys

from django.conf import settings
from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Runs the tests with pytest, which is given all the arguments."

    def run_from_argv(self, argv: list[str]) -> None:
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *argv[2:]], env=environment, cwd=settings.ASSETS))
