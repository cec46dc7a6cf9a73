from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("approvals", "0006_what_is_known"),
    ]

    operations = [
        migrations.AddField(
            model_name="step",
            name="memo",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                fields=["key"], name="run_key_prefix", opclasses=["text_pattern_ops"]
            ),
        ),
    ]
