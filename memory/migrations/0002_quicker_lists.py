from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
        ("memory", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="memoryversion",
            index=models.Index(
                condition=models.Q(("until__isnull", False)),
                fields=["tenant", "created_at", "id"],
                name="memories_ended",
            ),
        ),
    ]
