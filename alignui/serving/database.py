"""Reaching the database and keeping its tables current."""

from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from aligners.errors import InputError


def is_behind() -> bool:
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        raise InputError(f"The database {connection.settings_dict['NAME']} cannot be opened: {error}") from None
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def bring_up_to_date() -> None:
    if is_behind():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
