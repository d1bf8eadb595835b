from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("core", "0001_initial"),
        ("evaluations", "0002_append_only"),
        ("registry", "0003_quicker_lists"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="evalrun",
            name="eval_runs_by_outcome",
        ),
        migrations.AddIndex(
            model_name="evalrun",
            index=models.Index(
                fields=["tenant", "kind", "suite_version", "created_at", "id"], name="eval_runs_by_suite"
            ),
        ),
        migrations.AddIndex(
            model_name="evalrun",
            index=models.Index(fields=["status", "passed", "kind", "tenant"], name="eval_runs_by_outcome"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("first_judged_at__isnull", False)),
                fields=["tenant", "project"],
                name="judged_runs_by_project",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("first_judged_at__isnull", False)),
                fields=["tenant", "agent_version"],
                name="judged_runs_by_version",
            ),
        ),
        migrations.AddIndex(
            model_name="suite",
            index=models.Index(fields=["tenant", "created_at", "id"], name="suites_by_age"),
        ),
    ]
