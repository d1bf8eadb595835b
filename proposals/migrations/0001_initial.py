import uuid

import django.db.models.deletion
import django.db.models.manager
import django.utils.timezone
from django.db import migrations, models

import core.models.fields
import core.tenancy


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("core", "0001_initial"),
        ("evaluations", "0001_initial"),
        ("promotions", "0001_initial"),
        ("registry", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Proposal",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "tenant",
                    models.ForeignKey(
                        default=core.tenancy.current_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.tenant",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("scope_data", core.models.fields.JsonText()),
                ("scope_key", models.CharField(max_length=32)),
                (
                    "scope_org",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.org",
                    ),
                ),
                (
                    "scope_project",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.project",
                    ),
                ),
                ("family", models.CharField(help_text="The registered kind that handles it.", max_length=20)),
                ("kind", models.CharField(help_text="Its kind as the board shows it.", max_length=128)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.project",
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("payload", core.models.fields.JsonText()),
                ("reasoning", models.TextField(default="")),
                ("search_text", models.TextField(default="")),
                ("author", models.CharField(max_length=250)),
                ("author_name", models.CharField(max_length=200)),
                ("task_id", models.CharField(default="", max_length=200)),
                (
                    "target_id",
                    models.UUIDField(help_text="What it changes, where the kind has one such thing.", null=True),
                ),
                (
                    "agent",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agent",
                    ),
                ),
                (
                    "eval_run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="proposals",
                        to="evaluations.evalrun",
                    ),
                ),
                (
                    "promotion",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="proposals",
                        to="promotions.promotion",
                    ),
                ),
                (
                    "approval",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="promotions.approval",
                    ),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("asked_at", models.DateTimeField(null=True)),
                ("expires_at", models.DateTimeField(null=True)),
                ("reviewed_at", models.DateTimeField(null=True)),
                ("reviewed_by", models.CharField(default="", max_length=250)),
                ("applied_at", models.DateTimeField(null=True)),
                ("rolled_back_at", models.DateTimeField(null=True)),
                (
                    "closed_as",
                    models.CharField(
                        choices=[
                            ("rejected", "Rejected"),
                            ("quarantined", "Quarantined"),
                            ("withdrawn", "Withdrawn"),
                            ("superseded", "Superseded"),
                        ],
                        default="",
                        max_length=12,
                    ),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                ("closed_by", models.CharField(default="", max_length=250)),
                ("closed_reason", models.TextField(default="")),
            ],
            options={
                "indexes": [
                    models.Index(fields=["tenant", "created_at", "id"], name="proposals_p_tenant__0595c3_idx"),
                    models.Index(fields=["agent", "created_at", "id"], name="proposals_p_agent_i_882524_idx"),
                    models.Index(
                        fields=["tenant", "scope_key", "family", "created_at", "id"], name="proposals_by_scope"
                    ),
                    models.Index(
                        fields=["tenant", "closed_as", "created_at", "id"], name="proposals_p_tenant__9cbad9_idx"
                    ),
                    models.Index(
                        fields=["tenant", "family", "created_at", "id"], name="proposals_p_tenant__fc81ba_idx"
                    ),
                    models.Index(fields=["tenant", "kind", "created_at", "id"], name="proposals_p_tenant__1ef577_idx"),
                    models.Index(
                        condition=models.Q(("rolled_back_at__isnull", False)),
                        fields=["tenant", "family", "created_at", "id"],
                        name="proposals_rolled_back",
                    ),
                    models.Index(fields=["tenant", "author", "created_at", "id"], name="proposals_by_author"),
                    models.Index(
                        fields=["tenant", "family", "promotion", "created_at", "id"], name="proposals_by_promotion"
                    ),
                    models.Index(
                        condition=models.Q(("applied_at", None)),
                        fields=["tenant", "created_at", "id"],
                        name="proposals_unapplied",
                    ),
                    models.Index(
                        condition=models.Q(("applied_at", None)),
                        fields=["tenant", "family", "created_at", "id"],
                        name="proposals_unapplied_by_family",
                    ),
                    models.Index(
                        condition=models.Q(("applied_at", None), ("approval", None), ("promotion__isnull", False)),
                        fields=["tenant", "family", "created_at", "id"],
                        name="proposals_refused",
                    ),
                    models.Index(
                        condition=models.Q(
                            ("closed_as__in", ["", "superseded"]),
                            ("eval_run", None),
                            ("family", "block"),
                            ("promotion", None),
                        ),
                        fields=["tenant", "created_at", "id"],
                        name="proposals_drafted",
                    ),
                    models.Index(
                        condition=models.Q(("asked_at__isnull", False)),
                        fields=["tenant", "created_at", "id"],
                        name="board_by_age",
                    ),
                    models.Index(
                        condition=models.Q(("asked_at__isnull", False)),
                        fields=["tenant", "task_id", "created_at", "id"],
                        name="board_by_task",
                    ),
                    models.Index(
                        condition=models.Q(("asked_at__isnull", False)),
                        fields=["tenant", "reviewed_at", "created_at", "id"],
                        name="board_by_review",
                    ),
                    models.Index(
                        condition=models.Q(("asked_at__isnull", False)),
                        fields=["tenant", "applied_at", "created_at", "id"],
                        name="board_by_application",
                    ),
                    models.Index(
                        condition=models.Q(("asked_at__isnull", False), ("closed_as", ""), ("reviewed_at", None)),
                        fields=["tenant", "expires_at", "created_at", "id"],
                        name="board_by_deadline",
                    ),
                    models.Index(
                        condition=models.Q(("asked_at__isnull", False), ("closed_as", ""), ("reviewed_at", None)),
                        fields=["tenant", "created_at", "id"],
                        name="board_undecided",
                    ),
                    models.Index(
                        condition=models.Q(
                            ("applied_at", None),
                            ("asked_at__isnull", False),
                            ("closed_as", ""),
                            ("reviewed_at__isnull", False),
                        ),
                        fields=["tenant", "created_at", "id"],
                        name="board_approved",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("applied_at", None), ("closed_as", ""), _connector="OR"),
                        name="applied_or_closed_not_both",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("applied_at", None), ("reviewed_at__isnull", False), _connector="OR"),
                        name="applied_only_after_review",
                    ),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "tenant",
                    models.ForeignKey(
                        default=core.tenancy.current_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.tenant",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "proposal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="comments", to="proposals.proposal"
                    ),
                ),
                ("author", models.CharField(max_length=250)),
                ("author_name", models.CharField(max_length=200)),
                ("text", models.TextField()),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="ActionKind",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "tenant",
                    models.ForeignKey(
                        default=core.tenancy.current_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.tenant",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=128)),
                ("title", models.CharField(default="", max_length=200)),
                ("schema", core.models.fields.JsonText()),
                ("executor_url", core.models.fields.EncryptedField(default="")),
                ("secret", core.models.fields.EncryptedField(default="")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("tenant", "name"), name="one_action_kind_per_name")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Execution",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "tenant",
                    models.ForeignKey(
                        default=core.tenancy.current_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.tenant",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "proposal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="execution", to="proposals.proposal"
                    ),
                ),
                (
                    "kind",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="proposals.actionkind",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("delivered", "Delivered"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, help_text="Since it was approved or last retried by hand."),
                ),
                ("error", models.TextField(default="", help_text="Why the last attempt failed.")),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "pending")), fields=["kind", "due_at"], name="executions_owed"
                    )
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="BoardCount",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("tenant_id", models.UUIDField()),
                ("project_id", models.UUIDField()),
                ("scope_project_id", models.UUIDField()),
                ("column", models.CharField(db_column="counted_column", max_length=10)),
                ("value", models.CharField(max_length=200)),
                ("state", models.CharField(help_text="A board status, or `undecided`.", max_length=10)),
                ("due", models.DateField(help_text="The day, in UTC, on which these undecided proposals expire.")),
                ("count", models.IntegerField()),
            ],
            options={
                "managed": False,
            },
        ),
        migrations.CreateModel(
            name="ImprovementSchedule",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "tenant",
                    models.ForeignKey(
                        default=core.tenancy.current_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.tenant",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "agent",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.agent"
                    ),
                ),
                ("spec_data", core.models.fields.JsonText()),
                (
                    "counted_until",
                    models.DateTimeField(default=django.utils.timezone.now, help_text="Judgments after this are new."),
                ),
                ("fired_at", models.DateTimeField(null=True)),
                ("problem", models.TextField(default="", help_text="Why it started no pass when it last fired.")),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="ImprovementPass",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "tenant",
                    models.ForeignKey(
                        default=core.tenancy.current_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.tenant",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("scope_data", core.models.fields.JsonText()),
                ("scope_key", models.CharField(max_length=32)),
                (
                    "scope_org",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.org",
                    ),
                ),
                (
                    "scope_project",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.project",
                    ),
                ),
                (
                    "from_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.agentversion"
                    ),
                ),
                (
                    "suite_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evaluations.suiteversion"
                    ),
                ),
                ("options_data", core.models.fields.JsonText()),
                ("seed", models.PositiveIntegerField()),
                ("requested_by", models.CharField(max_length=250)),
                ("schedule_id", models.UUIDField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("completed", "Completed"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="running",
                        max_length=10,
                    ),
                ),
                (
                    "waiting_for",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.evalrun",
                    ),
                ),
                ("settled_calls", models.PositiveIntegerField(default=0)),
                ("settled_usd", models.FloatField(default=0)),
                ("has_unpriced_calls", models.BooleanField(default=False)),
                ("budget_ended_search", models.BooleanField(default=False)),
                (
                    "proof",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.evalrun",
                    ),
                ),
                (
                    "proved_number",
                    models.PositiveIntegerField(help_text="The entrant that was tried on the hold-out.", null=True),
                ),
                ("hold_out_use", models.PositiveIntegerField(null=True)),
                (
                    "proposal",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="proposals.proposal",
                    ),
                ),
                ("reason", models.TextField(default="")),
                ("updated_at", models.DateTimeField(auto_now=True)),
                ("finished_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name_plural": "improvement passes",
                "indexes": [models.Index(fields=["tenant", "created_at", "id"], name="passes_by_age")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="PassSplit",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "tenant",
                    models.ForeignKey(
                        default=core.tenancy.current_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.tenant",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "improvement_pass",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="split",
                        to="proposals.improvementpass",
                    ),
                ),
                ("search", core.models.fields.JsonText(help_text="Each case as its position and its id.")),
                ("hold_out", core.models.fields.JsonText()),
                (
                    "corrections",
                    models.PositiveIntegerField(help_text="This many search cases, the first, bind the verdict."),
                ),
                (
                    "hold_out_marks",
                    core.models.fields.JsonText(
                        help_text="A hash of each hold-out input, by which a later pass knows them."
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="PassEntrant",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "tenant",
                    models.ForeignKey(
                        default=core.tenancy.current_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.tenant",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "improvement_pass",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="proposals.improvementpass",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("block_id", models.CharField(max_length=128)),
                ("content", core.models.fields.JsonText(help_text="A settings block's values, or a template.")),
                ("changed", core.models.fields.JsonText(default=dict)),
                ("shown_judgments", core.models.fields.JsonText(default=list)),
                ("hypothesis", models.TextField(default="")),
                ("refused", core.models.fields.JsonText(default=list)),
                ("failed", models.TextField(default="")),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.evalrun",
                    ),
                ),
                (
                    "scores",
                    core.models.fields.JsonText(
                        default=dict, help_text="By place among the search cases, as are the costs."
                    ),
                ),
                ("costs", core.models.fields.JsonText(default=dict)),
                ("cases", models.PositiveIntegerField(default=0)),
                ("score", models.FloatField(null=True)),
                ("usd_per_case", models.FloatField(default=0)),
                ("calls_by_then", models.PositiveIntegerField(default=0)),
                ("usd_by_then", models.FloatField(default=0)),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("improvement_pass", "number"), name="one_entrant_per_number")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="BlockChange",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "tenant",
                    models.ForeignKey(
                        default=core.tenancy.current_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.tenant",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "proposal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="block_change",
                        to="proposals.proposal",
                    ),
                ),
                (
                    "from_version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agentversion",
                    ),
                ),
                (
                    "from_block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.blockversion"
                    ),
                ),
                ("fingerprint", models.CharField(max_length=64, null=True, unique=True)),
                ("evidence", core.models.fields.JsonText(null=True)),
                ("drafter", core.models.fields.JsonText()),
                (
                    "candidate",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agentversion",
                    ),
                ),
                (
                    "candidate_block",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.blockversion",
                    ),
                ),
                (
                    "rollback",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="promotions.promotion",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["candidate"], name="changes_by_candidate"),
                    models.Index(fields=["tenant", "created_at", "id"], name="changes_by_age"),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
    ]
