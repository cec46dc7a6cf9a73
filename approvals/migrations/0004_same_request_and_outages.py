import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("approvals", "0003_leases"),
    ]

    operations = [
        migrations.CreateModel(
            name="ConnectionRest",
            fields=[
                ("connection", models.TextField(primary_key=True, serialize=False)),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="IntentPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="KnownIdentity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("action", models.TextField(db_index=True)),
                ("identity", models.JSONField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="escalation",
            name="escalation_kind_known",
        ),
        migrations.AddField(
            model_name="step",
            name="blocked_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="step",
            name="is_update",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="pause",
            name="kind",
            field=models.TextField(
                choices=[
                    ("manual", "Manual"),
                    ("unauthorized", "Unauthorized"),
                    ("unreachable", "Unreachable"),
                    ("unusual_volume", "Unusual Volume"),
                ]
            ),
        ),
        migrations.AddConstraint(
            model_name="escalation",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "kind__in",
                        [
                            "blocked",
                            "budget",
                            "not_done",
                            "partial",
                            "question",
                            "reversed",
                            "step_failed",
                            "stuck",
                            "unclaimed",
                            "undo_failed",
                            "unknown_outcome",
                        ],
                    )
                ),
                name="escalation_kind_known",
            ),
        ),
        migrations.AddField(
            model_name="intentpart",
            name="step",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="approvals.step",
            ),
        ),
        migrations.AddIndex(
            model_name="intentpart",
            index=models.Index(fields=["digest", "step"], name="intent_part"),
        ),
    ]
