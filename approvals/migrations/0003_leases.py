from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("approvals", "0002_delivery_payload")]

    operations = [
        migrations.CreateModel(
            name="SharedChore",
            fields=[
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("lease", models.UUIDField(null=True)),
                ("name", models.TextField(primary_key=True, serialize=False)),
            ],
            options={"abstract": False},
        ),
        migrations.RemoveIndex("callback", "callback_unmatched"),
        migrations.RenameField("callback", "retry_at", "due_at"),
        migrations.AddField("callback", "lease", models.UUIDField(null=True)),
        migrations.AddIndex(
            "callback",
            models.Index(
                fields=["due_at"],
                condition=models.Q(due_at__isnull=False),
                name="callback_unmatched",
            ),
        ),
        migrations.AlterField("reminder", "due_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("reminder", "lease", models.UUIDField(null=True)),
        migrations.AddIndex("reminder", models.Index(fields=["due_at"], name="reminder_due")),
    ]
