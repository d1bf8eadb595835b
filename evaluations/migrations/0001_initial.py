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
        ("registry", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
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
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.project",
                    ),
                ),
                (
                    "agent",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agent",
                    ),
                ),
                ("agent_version", models.CharField(max_length=32)),
                ("segments", core.models.fields.JsonText(default=list)),
                ("input", core.models.fields.JsonText()),
                ("output", core.models.fields.JsonText()),
                ("cost_usd", models.FloatField(null=True)),
                ("replay_of", models.UUIDField(help_text="The key of the case that was replayed.", null=True)),
                ("first_judged_at", models.DateTimeField(null=True)),
                ("import_key", models.CharField(max_length=64, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["tenant", "created_at", "id"], name="runs_by_age"),
                    models.Index(fields=["agent", "first_judged_at"], name="runs_by_first_judgment"),
                    models.Index(
                        fields=["agent", "replay_of", "first_judged_at", "id"], name="recorded_runs_by_judgment"
                    ),
                    models.Index(fields=["agent", "replay_of", "created_at"], name="judged_replays_by_case"),
                ],
                "constraints": [models.UniqueConstraint(fields=("agent", "import_key"), name="one_run_per_import_key")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="JudgeClass",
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
                ("name", models.CharField(max_length=100)),
                (
                    "project",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.project"
                    ),
                ),
                (
                    "agent",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.agent"
                    ),
                ),
                ("weight", models.FloatField()),
                ("description", models.TextField(default="")),
                ("assertable_by", core.models.fields.JsonText(null=True)),
                (
                    "provider",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.provider"
                    ),
                ),
                ("model", models.CharField(default="", max_length=200)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                ("unregistered_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name_plural": "judge classes",
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Judgment",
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
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="judgments", to="evaluations.run"
                    ),
                ),
                ("item_key", models.CharField(max_length=400)),
                ("item", core.models.fields.JsonText(help_text="The item as the judge named it.")),
                ("pointer", models.TextField(help_text="Where that item is in the output.")),
                ("verdict", models.CharField(choices=[("yes", "yes"), ("no", "no")], max_length=3)),
                ("reason", models.TextField(default="")),
                ("correction", core.models.fields.JsonText(null=True)),
                (
                    "judge_class",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.judgeclass",
                    ),
                ),
                ("restricted", models.BooleanField(default=False)),
                ("asserted_by", models.CharField(max_length=250)),
                ("participant_id", models.CharField(default="", max_length=200)),
                ("unregistered_at", models.DateTimeField(null=True)),
                ("superseded_by", models.UUIDField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["tenant", "created_at", "id"], name="judgments_by_age"),
                    models.Index(
                        fields=["tenant", "participant_id", "created_at", "id"], name="judgments_by_participant"
                    ),
                    models.Index(fields=["judge_class", "created_at", "id"], name="judgments_by_class"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("unregistered_at", None)),
                        fields=("run", "item_key", "asserted_by", "participant_id"),
                        name="one_live_judgment_per_judge",
                    )
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Lease",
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
                ("resource", models.UUIDField()),
                ("holder", models.CharField(max_length=80)),
                ("owner", models.CharField(max_length=64)),
                ("wanted", models.PositiveIntegerField()),
                ("held", models.PositiveIntegerField()),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("resource", "holder"), name="one_lease_per_holder")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Suite",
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
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.project"
                    ),
                ),
            ],
            options={
                "verbose_name": "eval suite",
                "constraints": [models.UniqueConstraint(fields=("tenant", "name"), name="one_suite_per_name")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="SuiteVersion",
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
                    "suite",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="evaluations.suite"
                    ),
                ),
                ("version", models.CharField(max_length=32)),
                ("description", models.TextField(default="")),
                ("source", core.models.fields.JsonText(default=dict, help_text="How the cases were chosen.")),
                ("case_count", models.PositiveIntegerField()),
                ("digest", models.CharField(max_length=64)),
                ("has_rubrics", models.BooleanField()),
                ("author", models.CharField(max_length=250)),
            ],
            options={
                "verbose_name": "eval suite version",
                "constraints": [
                    models.UniqueConstraint(fields=("suite", "version"), name="one_suite_version_per_number")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Case",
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
                    "suite_version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="cases",
                        to="evaluations.suiteversion",
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("key", models.UUIDField()),
                ("data", core.models.fields.JsonText()),
                ("has_a_no", models.BooleanField()),
                ("is_correction", models.BooleanField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("suite_version", "position"), name="one_case_per_position")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="EvalRun",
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
                ("kind", models.CharField(default="judged", max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("running", "Running"),
                            ("completed", "Completed"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.project"
                    ),
                ),
                (
                    "agent",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.agent"
                    ),
                ),
                (
                    "candidate",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agentversion",
                    ),
                ),
                (
                    "current",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agentversion",
                    ),
                ),
                (
                    "suite_version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.suiteversion",
                    ),
                ),
                ("options", core.models.fields.JsonText(default=dict)),
                ("plan_data", core.models.fields.JsonText(default=dict)),
                ("started_by", models.CharField(default="", max_length=250)),
                (
                    "rescore_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.evalrun",
                    ),
                ),
                (
                    "replayed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.evalrun",
                    ),
                ),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                (
                    "calls",
                    models.PositiveIntegerField(
                        default=0, help_text="Calls made, leaving out the replays that were reused."
                    ),
                ),
                ("spent_usd", models.FloatField(help_text="What those cost. Empty while no cost is known.", null=True)),
                ("resumes", models.PositiveIntegerField(default=0)),
                (
                    "stopped_after",
                    models.PositiveIntegerField(help_text="The cases replayed when it stopped early.", null=True),
                ),
                ("summary", core.models.fields.JsonText(null=True)),
                ("passed", models.BooleanField(null=True)),
                ("reason", models.TextField(default="")),
                ("error", models.TextField(default="")),
                ("completed_at", models.DateTimeField(null=True)),
                ("cases_removed", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["tenant", "created_at", "id"], name="eval_runs_by_age"),
                    models.Index(fields=["tenant", "kind", "created_at", "id"], name="eval_runs_by_kind"),
                    models.Index(fields=["tenant", "kind", "status", "created_at", "id"], name="eval_runs_by_status"),
                    models.Index(fields=["tenant", "kind", "project", "created_at", "id"], name="eval_runs_by_project"),
                    models.Index(fields=["tenant", "kind", "agent", "created_at", "id"], name="eval_runs_by_agent"),
                    models.Index(fields=["status", "passed"], name="eval_runs_by_outcome"),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Lane",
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
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lanes",
                        to="evaluations.evalrun",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("positions", core.models.fields.JsonText(help_text="Its cases, in the order to replay them.")),
                ("width", models.PositiveIntegerField(help_text="The most calls it makes at once.")),
                ("finished", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("run", "number"), name="one_lane_per_number")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="CaseAnswers",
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
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="evaluations.evalrun",
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.case",
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("answers", core.models.fields.JsonText()),
                ("has_errors", models.BooleanField()),
            ],
            options={
                "verbose_name_plural": "case answers",
                "constraints": [models.UniqueConstraint(fields=("run", "position"), name="one_answers_row_per_case")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="CaseResult",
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
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="evaluations.evalrun",
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("outcome", models.CharField(max_length=10)),
                ("awaits_judgment", models.BooleanField()),
                ("result", core.models.fields.JsonText()),
            ],
            options={
                "indexes": [
                    models.Index(fields=["run", "outcome", "position"], name="results_by_outcome"),
                    models.Index(
                        condition=models.Q(("awaits_judgment", True)),
                        fields=["run", "position"],
                        name="results_to_judge",
                    ),
                ],
                "constraints": [models.UniqueConstraint(fields=("run", "position"), name="one_result_per_case")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Replay",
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
                    "key",
                    models.CharField(db_index=True, help_text="A digest of everything that was sent.", max_length=64),
                ),
                (
                    "owner",
                    models.CharField(help_text="Who made the call. Nobody else reuses a failure.", max_length=64),
                ),
                (
                    "case",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.case",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agentversion",
                    ),
                ),
                ("answer", core.models.fields.JsonText()),
            ],
            options={
                "indexes": [models.Index(fields=["created_at"], name="replays_by_age")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="suite",
            name="latest",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evaluations.suiteversion"
            ),
        ),
    ]
