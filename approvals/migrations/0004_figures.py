import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("approvals", "0003_audit_and_restore"),
    ]

    operations = [
        migrations.CreateModel(
            name="Counted",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("figure", models.TextField()),
                ("name", models.TextField(blank=True, default="")),
                ("outcome", models.TextField(blank=True, default="")),
                ("currency", models.TextField(blank=True, default="")),
                ("amount", models.BigIntegerField()),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("figure", models.TextField()),
                ("day", models.DateField()),
                ("name", models.TextField(blank=True, default="")),
                ("outcome", models.TextField(blank=True, default="")),
                ("currency", models.TextField(blank=True, default="")),
                ("count", models.BigIntegerField()),
                ("amount", models.DecimalField(decimal_places=0, max_digits=38)),
            ],
        ),
        migrations.CreateModel(
            name="TallyCursor",
            fields=[
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("event_id", models.BigIntegerField(default=0)),
                ("gaps", models.JSONField(default=list)),
                ("complete_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                condition=models.Q(("decision", "reject")),
                fields=["at"],
                name="decision_rejections",
            ),
        ),
        migrations.AddField(
            model_name="counted",
            name="decision",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="approvals.decision",
            ),
        ),
        migrations.AddField(
            model_name="counted",
            name="run",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="approvals.run",
            ),
        ),
        migrations.AddField(
            model_name="counted",
            name="step",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="approvals.step",
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("figure", "day", "name", "outcome", "currency"), name="tally_once"
            ),
        ),
        migrations.AddIndex(
            model_name="counted",
            index=models.Index(fields=["figure", "outcome", "at"], name="counted_by_outcome"),
        ),
        migrations.AddIndex(
            model_name="counted",
            index=models.Index(fields=["figure", "name", "at"], name="counted_by_name"),
        ),
    ]
