from django.db import migrations, models

# What a person resolved, and no provider has confirmed, may have been mistyped.
MARK_TYPED = """
    UPDATE approvals_step AS step SET typed = jsonb_build_object('identifiers', (
        SELECT coalesce(jsonb_object_agg(given.key, given.value ORDER BY event.sequence), '{}')
        FROM approvals_event AS event, jsonb_each(event.payload -> 'identifiers') AS given
        WHERE event.run_id = step.run_id AND event.step_id = step.id
            AND event.kind = 'step.resolved'
    ))
    WHERE vouched AND identifiers <> '{}'
"""


class Migration(migrations.Migration):
    dependencies = [("approvals", "0007_step_memo")]

    operations = [
        migrations.CreateModel(
            name="FormReceipt",
            fields=[
                ("digest", models.TextField(primary_key=True, serialize=False)),
                ("sealed", models.TextField()),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(model_name="step", name="typed", field=models.JSONField(null=True)),
        migrations.RunSQL(MARK_TYPED, migrations.RunSQL.noop),
    ]
