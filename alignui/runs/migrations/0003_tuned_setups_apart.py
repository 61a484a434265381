"""A tuned setup gets a key of its own, so that a person can run the same parameters beside it."""

import hashlib
import json

from django.db import migrations


def rekey_tuned_setups(apps, schema_editor):
    setups = apps.get_model("runs", "Setup").objects.using(schema_editor.connection.alias)
    for pk, method, parameters in list(setups.filter(is_tuned=True).values_list("pk", "method", "parameters")):
        identity = json.dumps(["tuned", method, parameters], sort_keys=True)
        setups.filter(pk=pk).update(key=hashlib.sha256(identity.encode()).hexdigest())


class Migration(migrations.Migration):
    dependencies = [("runs", "0002_removed_setups")]

    operations = [migrations.RunPython(rekey_tuned_setups, migrations.RunPython.noop)]
