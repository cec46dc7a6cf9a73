"""What is known of undos and rollbacks, sensitive values, and tallies for any time zone."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from approvals.saga.values import leaves

UNDO_OUTCOMES = """
UPDATE approvals_step AS target SET undo_outcome = CASE
    WHEN undo.status IN ('unknown', 'partial') THEN undo.status
    WHEN undo.status = 'succeeded' THEN CASE WHEN undo.vouched THEN 'vouched' ELSE '' END
    WHEN undo.status IN ('running', 'accepted', 'compensated') THEN ''
    WHEN undo.unconfirmed THEN 'unconfirmed'
    ELSE 'failed'
END
FROM approvals_step AS undo
WHERE undo.purpose = 'undo' AND undo.run_id = target.run_id AND undo.target = target.key
    AND (undo.status IN ('unknown', 'partial', 'failed') OR undo.vouched OR undo.unconfirmed)
"""
LEFT_BEHIND = """
UPDATE approvals_run SET left_behind = CASE WHEN in_doubt THEN 'doubt' ELSE 'effects' END
FROM (
    SELECT run_id, bool_or(remaining IN ('unknown', 'unconfirmed')) AS in_doubt
    FROM approvals_step WHERE remaining <> '' GROUP BY run_id
) AS remaining WHERE id = run_id
"""
TALLIES = """
INSERT INTO approvals_tally (figure, span, start, name, outcome, currency, count, amount)
SELECT figure, span, date_bin(span, at, 'epoch'), name, outcome, currency, count(*), sum(amount)
FROM approvals_counted, unnest(ARRAY['1 day', '15 minutes']::interval[]) AS span
GROUP BY 1, 2, 3, 4, 5, 6
"""
# Runs with money in doubt are counted differently now. Workers follow the events again from the
# latest of each, and until they have, the overview says that it is not complete.
COUNT_AGAIN = """
UPDATE approvals_tallycursor SET event_id = least(event_id, first - 1), complete_at = NULL
FROM (
    SELECT min(event.id) AS first
    FROM approvals_run AS run
    JOIN approvals_event AS event ON event.run_id = run.id AND event.sequence = run.event_count
    WHERE run.id IN (
        SELECT run_id FROM approvals_step
        WHERE status IN ('ready', 'running', 'accepted', 'unknown') OR unconfirmed
    )
) AS affected WHERE first IS NOT NULL
"""


def collect_sensitive_values(apps: Any, schema_editor: Any) -> None:
    """An edit's decision holds the arguments that it replaced."""
    steps = apps.get_model("approvals", "Step").objects.exclude(sensitive=[])
    edits = apps.get_model("approvals", "Decision").objects.filter(decision="edit", step__in=steps)
    table, batch = apps.get_model("approvals", "SensitiveValue"), []
    for source in (
        steps.values_list("run", "sensitive", "args", "requested_args"),
        edits.values_list("run", "step__sensitive", "args"),
    ):
        for run_id, names, *versions in source.iterator(1000):
            found = {
                (name, _text_of(leaf))
                for name in names
                for _, leaf in leaves([args.get(name) for args in versions if args])
            }
            for name, text in found:
                term = " ".join(text.casefold().split())[:300]
                batch.append(table(run_id=run_id, name=name, text=text, term=term))
            if len(batch) >= 1000:
                table.objects.bulk_create(batch)
                batch = []
    table.objects.bulk_create(batch)


def _text_of(leaf: Any) -> str:
    text = "" if leaf is None or isinstance(leaf, bool) else str(leaf)
    return text if len(text.strip()) >= 4 else ""


class Migration(migrations.Migration):
    dependencies = [("approvals", "0005_fingerprint_stored_steps")]

    operations = [
        migrations.AddField("step", "undo_outcome", models.TextField(blank=True, default="")),
        migrations.AddField("run", "left_behind", models.TextField(blank=True, default="")),
        migrations.CreateModel(
            "SensitiveValue",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("text", models.TextField()),
                ("term", models.TextField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="approvals.run",
                    ),
                ),
            ],
        ),
        migrations.RunSQL("TRUNCATE approvals_tally"),
        migrations.RemoveConstraint("tally", "tally_once"),
        migrations.RemoveField("tally", "day"),
        migrations.AddField("tally", "span", models.DurationField()),
        migrations.AddField("tally", "start", models.DateTimeField()),
        migrations.AddConstraint(
            "tally",
            models.UniqueConstraint(
                fields=("figure", "span", "start", "name", "outcome", "currency"), name="tally_once"
            ),
        ),
        migrations.RunSQL([UNDO_OUTCOMES, LEFT_BEHIND, TALLIES, COUNT_AGAIN]),
        migrations.RunPython(collect_sensitive_values),
    ]
