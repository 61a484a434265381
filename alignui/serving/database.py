"""Reaching the database and keeping its tables current."""

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from aligners.errors import InputError


def is_behind() -> bool:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        remedy = "Check DATABASE_URL."
        if connection.vendor == "sqlite":
            remedy = "If it is damaged, `alignui restore` can put back a file from the backups folder."
        name = connection.settings_dict["NAME"]
        raise InputError(f"The database {name} cannot be opened: {str(error).strip()}\n{remedy}") from error
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def bring_up_to_date() -> None:
    if is_behind():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
