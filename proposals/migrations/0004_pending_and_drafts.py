from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("core", "0002_jobs_in_line"),
        ("evaluations", "0004_held_answers"),
        ("promotions", "0002_append_only"),
        ("proposals", "0003_quicker_lists"),
        ("registry", "0003_quicker_lists"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="proposal",
            name="board_by_deadline",
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(
                condition=models.Q(("asked_at__isnull", False), ("reviewed_at", None)),
                fields=["tenant", "closed_as", "expires_at", "created_at", "id"],
                name="board_by_deadline",
            ),
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(
                condition=models.Q(("asked_at", None), ("closed_as", "")),
                fields=["tenant", "closed_as", "created_at", "id"],
                name="proposals_unasked",
            ),
        ),
    ]
