import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
        ("evaluations", "0003_quicker_lists"),
        ("registry", "0003_quicker_lists"),
    ]

    operations = [
        migrations.AlterField(
            model_name="replay",
            name="case",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="evaluations.case",
            ),
        ),
        migrations.AddIndex(
            model_name="replay",
            index=models.Index(condition=models.Q(("case", None)), fields=["tenant", "owner"], name="replays_held"),
        ),
    ]
