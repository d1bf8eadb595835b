import django.db.models.deletion
from django.db import migrations, models

from proposals.board.triggers import index_search


def drop_index(column: str, suffix: str) -> migrations.RunSQL:
    name = f"proposals_proposal_{column}_{suffix}"
    return migrations.RunSQL(f"DROP INDEX {name}", f"CREATE INDEX {name} ON proposals_proposal ({column})")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("core", "0001_initial"),
        ("evaluations", "0003_quicker_lists"),
        ("promotions", "0002_append_only"),
        ("proposals", "0002_board_triggers"),
        ("registry", "0003_quicker_lists"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="proposal",
            name="proposals_by_promotion",
        ),
        migrations.RemoveIndex(
            model_name="proposal",
            name="board_undecided",
        ),
        migrations.RemoveIndex(
            model_name="proposal",
            name="board_approved",
        ),
        # By hand, since AlterField would rebuild the table on SQLite and so drop its triggers.
        migrations.SeparateDatabaseAndState(
            database_operations=[drop_index("eval_run_id", "dd419bb2"), drop_index("promotion_id", "32dcb96d")],
            state_operations=[
                migrations.AlterField(
                    model_name="proposal",
                    name="eval_run",
                    field=models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="proposals",
                        to="evaluations.evalrun",
                    ),
                ),
                migrations.AlterField(
                    model_name="proposal",
                    name="promotion",
                    field=models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="proposals",
                        to="promotions.promotion",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(
                condition=models.Q(("eval_run__isnull", False)), fields=["eval_run"], name="proposals_of_run"
            ),
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(
                condition=models.Q(("promotion__isnull", False)), fields=["promotion"], name="proposals_of_promotion"
            ),
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(
                condition=models.Q(("applied_at", None), ("promotion", None)),
                fields=["tenant", "family", "created_at", "id"],
                name="proposals_unrequested",
            ),
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(
                condition=models.Q(("asked_at__isnull", False)),
                fields=["tenant", "kind", "created_at", "id"],
                name="board_by_kind",
            ),
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(
                condition=models.Q(("asked_at__isnull", False), ("closed_as", ""), ("reviewed_at", None)),
                fields=["tenant", "closed_as", "created_at", "id"],
                name="board_undecided",
            ),
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(
                condition=models.Q(
                    ("applied_at", None), ("asked_at__isnull", False), ("closed_as", ""), ("reviewed_at__isnull", False)
                ),
                fields=["tenant", "closed_as", "created_at", "id"],
                name="board_approved",
            ),
        ),
        index_search(),
    ]
