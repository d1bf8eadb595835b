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
        ("registry", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Approval",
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
                ("proposal_id", models.UUIDField(db_index=True)),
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
                (
                    "required_role",
                    models.CharField(
                        choices=[
                            ("viewer", "viewer"),
                            ("member", "member"),
                            ("reviewer", "reviewer"),
                            ("senior", "senior"),
                            ("admin", "admin"),
                        ],
                        max_length=10,
                    ),
                ),
                ("requested_by", models.CharField(max_length=250)),
                (
                    "barred",
                    core.models.fields.JsonText(
                        help_text="Who wrote the change or asked for it, and so may not decide it."
                    ),
                ),
                (
                    "basis",
                    core.models.fields.JsonText(
                        help_text="What the approval is for. If any of it moves, nothing is applied."
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "escalated_from",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="escalated_to",
                        to="promotions.approval",
                    ),
                ),
                ("decision", models.CharField(default="", max_length=10)),
                ("note", models.TextField(default="")),
                ("decided_at", models.DateTimeField(null=True)),
                ("decided_by", models.CharField(default="", max_length=250)),
                ("decider_name", models.CharField(default="", max_length=200)),
                ("decider_role", models.CharField(default="", max_length=10)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["tenant", "created_at", "id"], name="promotions__tenant__2391dc_idx"),
                    models.Index(
                        condition=models.Q(("decision", "")), fields=["expires_at"], name="approvals_undecided"
                    ),
                    models.Index(fields=["tenant", "decision", "created_at", "id"], name="approvals_by_decision"),
                    models.Index(fields=["tenant", "decided_by", "created_at", "id"], name="approvals_by_decider"),
                    models.Index(fields=["tenant", "required_role", "created_at", "id"], name="approvals_by_role"),
                    models.Index(fields=["project", "created_at", "id"], name="approvals_by_project"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("decision", "approve"), _negated=True),
                            ("decided_by__startswith", "user:"),
                            _connector="OR",
                        ),
                        name="only_people_approve",
                    )
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Promotion",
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
                    "agent",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agent",
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[("promote", "Promote"), ("rollback", "Rollback"), ("unpin", "Unpin")], max_length=10
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("pending-approval", "Pending"),
                            ("promoted", "Promoted"),
                            ("refused", "Refused"),
                            ("rejected", "Rejected"),
                            ("superseded", "Superseded"),
                        ],
                        default="pending-approval",
                        max_length=20,
                    ),
                ),
                (
                    "from_version",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agentversion",
                    ),
                ),
                (
                    "to_version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agentversion",
                    ),
                ),
                (
                    "served_before",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agentversion",
                    ),
                ),
                ("requested_by", models.CharField(max_length=250)),
                ("requester_name", models.CharField(max_length=200)),
                ("reason", models.TextField(default="")),
                (
                    "eval_run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="promotions",
                        to="evaluations.evalrun",
                    ),
                ),
                ("without_evidence", models.BooleanField(default=False)),
                ("policy", core.models.fields.JsonText(null=True)),
                ("checks", core.models.fields.JsonText(default=list)),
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
                ("resolved_at", models.DateTimeField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["agent", "created_at", "id"], name="promotions__agent_i_93a9b3_idx"),
                    models.Index(fields=["agent", "scope_key", "created_at", "id"], name="promotions_by_scope"),
                    models.Index(fields=["tenant", "outcome", "resolved_at", "id"], name="promotions_by_outcome"),
                    models.Index(fields=["tenant", "agent", "outcome", "resolved_at", "id"], name="agent_history"),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="LivePin",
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
                    "agent",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="live_pins",
                        to="registry.agent",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.agentversion"
                    ),
                ),
                (
                    "promotion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="promotions.promotion"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["agent", "created_at", "id"], name="pins_by_age"),
                    models.Index(fields=["scope_key"], name="pins_by_scope"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("agent", "scope_key"), name="one_live_version_per_scope")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="GatePolicy",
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
                ("name", models.CharField(max_length=128)),
                (
                    "agent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.agent"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "gate policies",
                "constraints": [
                    models.UniqueConstraint(fields=("tenant", "name"), name="one_gate_policy_per_name"),
                    models.UniqueConstraint(fields=("agent", "scope_key"), name="one_gate_policy_per_scope"),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="GatePolicyVersion",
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
                    "policy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="promotions.gatepolicy"
                    ),
                ),
                ("version", models.CharField(max_length=32)),
                ("spec", core.models.fields.JsonText()),
                ("description", models.TextField(default="")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("policy", "version"), name="one_policy_version_per_number")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="gatepolicy",
            name="latest",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="promotions.gatepolicyversion",
            ),
        ),
    ]
