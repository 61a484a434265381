"""Earlier releases left a link in the gold if it was accepted in bulk and then found wrong in an audit.

Each is reopened by an entry of its layer's log. A migration cannot call the editor, whose code moves on, so the entry
is written here in the form that the log had at the time.
"""

import json
import uuid
import zlib

from django.db import migrations
from django.utils import timezone

FOUND_WRONG = "Found wrong in an audit."
ROW = (
    *("source", "target", "state", "confidence", "reasons", "alternatives", "run_id", "how", "accepted_by_id"),
    *("mark", "flagged", "comment", "words", "version"),
)


def reopen_wrong_links(apps, schema_editor):
    database = schema_editor.connection.alias
    items = apps.get_model("evaluation", "AuditItem").objects.using(database)
    in_bulk = apps.get_model("editor", "Link").objects.using(database).filter(how="bulk")
    # The comment finds those that were carried into a revised document or through an archive, without their audit.
    wrong = set(in_bulk.filter(flagged=True, comment=FOUND_WRONG).values_list("pk", flat=True))
    for layer, source, target in list(items.filter(is_right=False).values_list("layer_id", "source", "target")):
        key = source[0][0] * 2 if source else target[0][0] * 2 + 1
        wrong.update(
            link.pk for link in in_bulk.filter(layer=layer, key=key) if [link.source, link.target] == [source, target]
        )
    for pk in sorted(wrong):
        _reopen(in_bulk.select_related("layer").get(pk=pk))
    items.filter(is_right=None, audit__is_settled=True).update(is_skipped=True)


def _reopen(link):
    layer, before = link.layer, [getattr(link, name) for name in ROW]
    layer.revision += 1
    layer.changed_at = timezone.now()
    link.state = "pinned" if link.confidence is None else "proposed"
    link.doubtful = link.confidence is not None and link.confidence < 0.8
    layer.accepted_count -= 1
    layer.changed_count += link.state == "pinned"
    layer.doubtful_count += link.doubtful
    layer.flagged_count += not link.flagged
    link.how, link.accepted_by_id, link.flagged, link.version = "", None, True, layer.revision
    link.comment = f"{link.comment.replace(FOUND_WRONG, '').strip()}\n{FOUND_WRONG}".strip()
    link.save()
    layer.save()
    summary = "Reopened and flagged a link found wrong in an audit"
    change = [[before], [[getattr(link, name) for name in ROW]], [], [], [], [], [], summary]
    layer.operations.create(
        number=layer.revision,
        uid=f"audit:0:{uuid.uuid4().hex}",
        kind="audit_wrong",
        summary=summary,
        key=link.key,
        change=zlib.compress(json.dumps(change).encode()),
    )


def outdate_counts(apps, schema_editor):
    """Their blocks are stored in another form, so they are worked out again."""
    apps.get_model("evaluation", "RunCard").objects.using(schema_editor.connection.alias).update(stamp="")


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0002_audit_records")]

    operations = [
        migrations.RunPython(reopen_wrong_links, migrations.RunPython.noop),
        migrations.RunPython(outdate_counts, migrations.RunPython.noop),
    ]
