import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="job",
            name="rung_at",
        ),
        migrations.AddField(
            model_name="job",
            name="starts",
            field=models.PositiveIntegerField(default=0, help_text="Since a piece last ended, well or badly."),
        ),
        migrations.AlterField(
            model_name="job",
            name="due_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["name", "tenant", "due_at"], name="jobs_in_line"),
        ),
    ]
