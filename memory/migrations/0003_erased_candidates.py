from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_jobs_in_line"),
        ("memory", "0002_quicker_lists"),
        ("proposals", "0003_quicker_lists"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                condition=models.Q(("erased_at__isnull", False)),
                fields=["namespace", "created_at", "id"],
                name="candidates_erased",
            ),
        ),
    ]
