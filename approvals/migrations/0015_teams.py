import django.contrib.postgres.indexes
import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models

TABLES = ("run", "step", "event", "escalation", "counted", "tally", "discrepancy", "delivery")
# A table that is known to be empty is read whole, and prepared statements keep that plan.
ANALYZE = """
    DO $$ BEGIN
        IF EXISTS (SELECT FROM approvals_{0}) THEN ANALYZE approvals_{0} (team); END IF;
    END $$
"""


class Migration(migrations.Migration):
    dependencies = [("approvals", "0014_batches_in_the_console")]

    operations = [
        pgtrigger.migrations.RemoveTrigger(
            model_name="event",
            name="never_altered",
        ),
        migrations.RemoveConstraint(
            model_name="tally",
            name="tally_once",
        ),
        migrations.AddField(
            model_name="agent",
            name="team",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="agent",
            name="team_changed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="counted",
            name="team",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="delivery",
            name="team",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="discrepancy",
            name="near",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="approvals.run",
            ),
        ),
        migrations.AddField(
            model_name="discrepancy",
            name="team",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="escalation",
            name="team",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="event",
            name="team",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="reconciliation",
            name="by_team",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="run",
            name="guests",
            field=models.JSONField(db_default=[], default=tuple),
        ),
        migrations.AddField(
            model_name="run",
            name="team",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="step",
            name="team",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="tally",
            name="team",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddIndex(
            model_name="counted",
            index=models.Index(fields=["team", "figure", "at"], name="counted_of_team"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["team", "id"], name="delivery_of_team"),
        ),
        migrations.AddIndex(
            model_name="discrepancy",
            index=models.Index(
                condition=models.Q(("closed_at__isnull", True)),
                fields=["team"],
                name="discrepancy_of_team",
            ),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(
                condition=models.Q(("closed_at__isnull", True)),
                fields=["team"],
                name="escalation_of_team",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["team", "id"], name="event_of_team"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                fields=["team", "created_at", "id"], include=("status",), name="run_of_team"
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(("status", "needs_approval")),
                fields=["team"],
                name="step_queue_of_team",
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=django.contrib.postgres.indexes.GinIndex(
                condition=models.Q(("status", "needs_approval")),
                fastupdate=False,
                fields=["approver_groups"],
                name="step_queue_of_group",
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(
                    models.Q(("remaining", ""), _negated=True), ("remaining_cleared", False)
                ),
                fields=["team"],
                name="step_remaining_of_team",
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(("blocker", ""), _negated=True),
                fields=["blocker", "team"],
                name="step_blocked_of_team",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="event",
            trigger=pgtrigger.compiler.Trigger(
                name="never_altered",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NOT (NEW.actor = '' AND NEW.payload IS NULL AND NEW.salt = '' AND to_jsonb(NEW) - 'actor' - 'payload' - 'salt' = to_jsonb(OLD) - 'actor' - 'payload' - 'salt' OR NEW.team <> OLD.team AND to_jsonb(NEW) - 'team' = to_jsonb(OLD) - 'team'))",
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="167d2c1d708c5cab1aaff6bd45c9a1dcdf0dd94e",
                    operation="UPDATE",
                    pgid="pgtrigger_never_altered_65f8a",
                    table="approvals_event",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("team", "figure", "span", "start", "name", "outcome", "currency"),
                name="tally_once",
            ),
        ),
        # Without this, the planner would take the runs of no team, which are all, for a few.
        migrations.RunSQL([ANALYZE.format(table) for table in TABLES], migrations.RunSQL.noop),
    ]
