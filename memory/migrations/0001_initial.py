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
        ("proposals", "0001_initial"),
        ("registry", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Namespace",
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
                ("name", models.CharField(max_length=200)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.project"
                    ),
                ),
                ("protected", models.BooleanField(default=False)),
                ("auto_advance", models.BooleanField(default=False)),
                ("auto_approve", core.models.fields.JsonText(default=list)),
                (
                    "screener",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="registry.provider"
                    ),
                ),
                ("screener_model", models.CharField(default="", max_length=200)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("policy_version", models.PositiveIntegerField(default=1)),
                ("index_epoch", models.UUIDField(default=uuid.uuid4)),
                ("agents", models.ManyToManyField(related_name="+", to="registry.agent")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("project", "name"), name="one_namespace_per_name")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Scenario",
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
                    "namespace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="scenarios", to="memory.namespace"
                    ),
                ),
                ("spec", core.models.fields.JsonText()),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="SourceKey",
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
                ("identity", models.CharField(max_length=200)),
                ("key_id", models.CharField(max_length=200)),
                ("public_key", models.TextField()),
                ("revoked_at", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("tenant", "identity", "key_id"), name="one_source_key_per_id")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Candidate",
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
                        on_delete=django.db.models.deletion.PROTECT, related_name="candidate", to="proposals.proposal"
                    ),
                ),
                (
                    "namespace",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="candidates",
                        to="memory.namespace",
                    ),
                ),
                ("stable_key", models.CharField(default="", max_length=250)),
                ("memory_class", models.CharField(max_length=20)),
                ("trust_class", models.CharField(max_length=20)),
                ("text", models.TextField()),
                ("text_digest", models.CharField(max_length=64)),
                ("payload", core.models.fields.JsonText(default=dict)),
                ("content_digest", models.CharField(max_length=64)),
                ("valid_until", models.DateTimeField(null=True)),
                ("source", core.models.fields.JsonText(default=dict)),
                (
                    "source_key",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="memory.sourcekey",
                    ),
                ),
                (
                    "claim_signed",
                    models.BooleanField(default=False, help_text="Whether the signed content holds the text."),
                ),
                ("embedding", models.BinaryField(default=b"")),
                ("embedding_model", models.CharField(default="", max_length=500)),
                ("findings_data", core.models.fields.JsonText(default=list)),
                ("screened_in", models.PositiveIntegerField(help_text="The revision it was compared with.", null=True)),
                ("screening_error", models.TextField(default="")),
                ("refused_as_stale", models.BooleanField(default=False)),
                ("ended_as", models.CharField(default="", help_text="Why it is no longer live.", max_length=20)),
                ("erased_at", models.DateTimeField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["namespace", "text_digest"], name="memory_cand_namespa_4b77b4_idx"),
                    models.Index(fields=["namespace", "created_at", "id"], name="candidates_by_namespace"),
                    models.Index(fields=["tenant", "stable_key", "created_at", "id"], name="candidates_by_key"),
                    models.Index(fields=["tenant", "ended_as"], name="candidates_by_end"),
                    models.Index(fields=["tenant", "created_at", "id"], name="memory_cand_tenant__7bb78b_idx"),
                    models.Index(
                        condition=models.Q(("ended_as", ""), ("valid_until__isnull", False)),
                        fields=["valid_until"],
                        name="memories_that_may_expire",
                    ),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Evaluation",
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
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="memory", to="evaluations.evalrun"
                    ),
                ),
                (
                    "candidate",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="evaluations", to="memory.candidate"
                    ),
                ),
                ("baseline_revision", models.PositiveIntegerField()),
                ("policy_version", models.PositiveIntegerField()),
                ("verdict", models.CharField(default="", max_length=20)),
                ("results_data", core.models.fields.JsonText(default=list)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["tenant", "created_at", "id"], name="memory_eval_tenant__076878_idx"),
                    models.Index(fields=["tenant", "verdict"], name="evaluations_by_verdict"),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="ReadReceipt",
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
                    "namespace",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="receipts",
                        to="memory.namespace",
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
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
                ("reader", models.CharField(max_length=250)),
                ("reader_name", models.CharField(max_length=250)),
                ("query", models.TextField()),
                ("purpose", models.TextField()),
                ("memory_ids", models.TextField()),
            ],
            options={
                "indexes": [models.Index(fields=["namespace", "created_at"], name="memory_read_namespa_f7aee6_idx")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="LastRead",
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
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="registry.agent",
                    ),
                ),
                (
                    "namespace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.namespace"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("agent", "namespace"), name="one_last_read_per_namespace")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Lineage",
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
                    "namespace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lineages", to="memory.namespace"
                    ),
                ),
                ("stable_key", models.CharField(max_length=200)),
                ("changed_in", models.PositiveIntegerField(default=0, help_text="The revision of its last change.")),
            ],
            options={
                "indexes": [
                    models.Index(fields=["stable_key"], name="lineages_by_key"),
                    models.Index(fields=["tenant", "created_at", "id"], name="lineages_by_age"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("namespace", "stable_key"), name="one_lineage_per_key")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="MemoryVersion",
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
                    "namespace",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="memory.namespace",
                    ),
                ),
                (
                    "lineage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="memory.lineage"
                    ),
                ),
                (
                    "candidate",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="memory.candidate"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("since", models.PositiveIntegerField()),
                ("until", models.PositiveIntegerField(null=True)),
                ("ended_as", models.CharField(default="", max_length=20)),
            ],
            options={
                "verbose_name": "memory",
                "verbose_name_plural": "memories",
                "indexes": [
                    models.Index(fields=["namespace", "until"], name="memory_memo_namespa_196a7a_idx"),
                    models.Index(fields=["tenant", "created_at", "id"], name="memory_memo_tenant__2be0cb_idx"),
                    models.Index(fields=["namespace", "created_at", "id"], name="memories_by_namespace"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("until", None)), fields=("lineage",), name="one_active_memory_version"
                    ),
                    models.UniqueConstraint(fields=("lineage", "version"), name="one_memory_version_per_number"),
                    models.UniqueConstraint(fields=("namespace", "since"), name="one_memory_version_per_revision"),
                    models.CheckConstraint(
                        condition=models.Q(("until__gt", models.F("since"))), name="memory_ends_after_it_begins"
                    ),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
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
                    "namespace",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="memory.namespace",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("promoted", "Promoted"),
                            ("rolled_back", "Rolled Back"),
                            ("retired", "Retired"),
                            ("expired", "Expired"),
                            ("erased", "Erased"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="revisions", to="memory.memoryversion"
                    ),
                ),
                ("actor", models.CharField(max_length=250)),
                ("actor_name", models.CharField(max_length=250)),
                ("reason", models.TextField(default="")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("namespace", "number"), name="one_revision_per_number")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
    ]
