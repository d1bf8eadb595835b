from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("core", "0001_initial"),
        ("registry", "0002_append_only"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="agent",
            index=models.Index(fields=["tenant", "created_at", "id"], name="agents_by_age"),
        ),
        migrations.AddIndex(
            model_name="block",
            index=models.Index(fields=["tenant", "created_at", "id"], name="blocks_by_age"),
        ),
    ]
