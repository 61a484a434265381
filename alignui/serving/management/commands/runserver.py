from contextlib import ExitStack
from typing import Any

from django.contrib.staticfiles.management.commands import runserver

from alignui.accounts import links
from alignui.serving.database import bring_up_to_date
from alignui.serving.supervisor import Supervisor, workers


class Command(runserver.Command):
    help = "Starts Django's development server, with the migrations applied and a job worker beside it."

    def check_migrations(self) -> None:
        bring_up_to_date()

    def on_bind(self, server_port: int) -> None:
        super().on_bind(server_port)
        if path := links.first_account_path():
            self.stdout.write(f"Create the owner's account at http://127.0.0.1:{server_port}{path}")
        self.workers.enter_context(Supervisor(workers(1)))

    def execute(self, *args: Any, **options: Any) -> None:
        with ExitStack() as self.workers:
            super().execute(*args, **options)
