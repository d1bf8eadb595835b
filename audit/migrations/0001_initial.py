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
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="AuditEvent",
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
                ("seq", models.BigIntegerField()),
                ("action", models.CharField(max_length=100)),
                ("actor", models.CharField(max_length=250)),
                ("actor_name", models.CharField(max_length=200)),
                ("subject_type", models.CharField(max_length=100)),
                ("subject_id", models.CharField(max_length=200)),
                ("project_id", models.UUIDField(null=True)),
                ("request_id", models.CharField(default="", max_length=200)),
                ("data", core.models.fields.JsonText(default=dict)),
                ("previous_hash", models.CharField(max_length=64)),
                ("hash", models.CharField(max_length=64)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["tenant", "subject_id", "seq"], name="audit_audit_tenant__e3ef17_idx"),
                    models.Index(fields=["tenant", "action", "seq"], name="audit_audit_tenant__cb7ca8_idx"),
                    models.Index(fields=["tenant", "actor", "seq"], name="audit_audit_tenant__ae0bf9_idx"),
                    models.Index(fields=["tenant", "actor_name", "seq"], name="audit_by_actor_name"),
                    models.Index(fields=["tenant", "subject_type", "seq"], name="audit_by_subject_type"),
                    models.Index(fields=["tenant", "created_at", "seq"], name="audit_by_age"),
                ],
                "constraints": [models.UniqueConstraint(fields=("tenant", "seq"), name="one_audit_event_per_position")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Channel",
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
                    "kind",
                    models.CharField(
                        choices=[("webhook", "Webhook"), ("slack", "Slack"), ("email", "Email")], max_length=10
                    ),
                ),
                ("url", core.models.fields.EncryptedField(default="")),
                ("secret", core.models.fields.EncryptedField(default="")),
                ("recipients", core.models.fields.JsonText(default=list)),
                ("destination", models.TextField()),
                ("events", core.models.fields.JsonText(default=list)),
                ("project_id", models.UUIDField(blank=True, null=True)),
                ("enabled", models.BooleanField(default=True)),
            ],
            options={
                "verbose_name": "notification channel",
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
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
                    "channel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deliveries", to="audit.channel"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.auditevent"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("pending", "Pending"), ("delivered", "Delivered"), ("failed", "Failed")],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("attempts", core.models.fields.JsonText(default=list)),
            ],
            options={
                "verbose_name_plural": "deliveries",
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "pending")), fields=["channel", "due_at"], name="deliveries_owed"
                    ),
                    models.Index(fields=["tenant", "created_at"], name="audit_deliv_tenant__9ca9f0_idx"),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
    ]
