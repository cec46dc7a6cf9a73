import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("approvals", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChannelState",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("resting_until", models.DateTimeField(blank=True, null=True)),
                ("gone_in_version", models.IntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event", models.TextField()),
                ("subject", models.TextField()),
                ("since", models.DateTimeField()),
                ("entries", models.JSONField()),
                ("after", models.DurationField()),
                ("due_at", models.DateTimeField(db_index=True)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="approvals.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("channel", models.TextField()),
                ("recipient", models.TextField(blank=True, default="")),
                ("event", models.TextField()),
                ("news", models.JSONField()),
                ("mergeable", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(db_index=True)),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("pending", "Pending"),
                            ("sending", "Sending"),
                            ("sent", "Sent"),
                            ("failed", "Failed"),
                            ("skipped", "Skipped"),
                        ],
                        default="pending",
                    ),
                ),
                ("message_id", models.UUIDField(default=uuid.uuid4)),
                ("digest_size", models.IntegerField(default=1)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("lease", models.UUIDField(null=True)),
                ("tries", models.IntegerField(default=0)),
                ("first_tried_at", models.DateTimeField(blank=True, null=True)),
                ("last_error", models.TextField(blank=True, default="")),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="approvals.run",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["channel", "due_at", "id"],
                        name="delivery_due",
                    ),
                    models.Index(
                        condition=models.Q(("mergeable", True)),
                        fields=["channel", "recipient", "first_tried_at"],
                        name="delivery_burst",
                    ),
                    models.Index(fields=["status", "channel", "-id"], name="delivery_by_status"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("status__in", ["pending", "sending"]),
                            ("due_at__isnull", True),
                            _connector="XOR",
                        ),
                        name="delivery_unfinished_is_due",
                    )
                ],
            },
        ),
    ]
