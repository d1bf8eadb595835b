import re

from django.db import models
from django.utils import timezone

from core.models import JsonText, TenantModel, by_age
from core.shapes import parse
from evaluations.models import EvalRun
from memory.evidence import Result
from memory.models.namespaces import Namespace, SourceKey
from proposals.models import Proposal
from proposals.screening.findings import Finding
from proposals.screening.secrets import redact


class Candidate(TenantModel):
    """What a memory proposal has beyond any other. It shares the proposal's id, and holds its versions' content."""

    proposal = models.OneToOneField(Proposal, models.PROTECT, related_name="candidate")
    namespace = models.ForeignKey(Namespace, models.PROTECT, related_name="candidates", db_index=False)
    stable_key = models.CharField(max_length=250, default="")
    memory_class = models.CharField(max_length=20)
    trust_class = models.CharField(max_length=20)
    text = models.TextField()
    text_digest = models.CharField(max_length=64)
    payload = JsonText(default=dict)
    content_digest = models.CharField(max_length=64)
    valid_until = models.DateTimeField(null=True)

    source = JsonText(default=dict)
    source_key = models.ForeignKey(SourceKey, models.PROTECT, null=True, related_name="+", db_index=False)
    claim_signed = models.BooleanField(default=False, help_text="Whether the signed content holds the text.")

    embedding = models.BinaryField(default=b"")
    embedding_model = models.CharField(max_length=500, default="")
    findings_data = JsonText(default=list)
    screened_in = models.PositiveIntegerField(null=True, help_text="The revision it was compared with.")
    screening_error = models.TextField(default="")
    refused_as_stale = models.BooleanField(default=False)
    ended_as = models.CharField(max_length=20, default="", help_text="Why it is no longer live.")
    erased_at = models.DateTimeField(null=True)

    state: str
    """Set on rows from memory.states.with_state."""

    project_path = "namespace__project_id"

    class Meta:
        indexes = [
            models.Index(fields=["namespace", "text_digest"]),
            by_age("candidates_by_namespace", "namespace"),
            by_age("candidates_by_key", "tenant", "stable_key"),
            models.Index(fields=["tenant", "ended_as"], name="candidates_by_end"),
            by_age("candidates_erased", "namespace", erased_at__isnull=False),
            models.Index(fields=["tenant", "created_at", "id"]),
            models.Index(
                fields=["valid_until"],
                condition=models.Q(valid_until__isnull=False, ended_as=""),
                name="memories_that_may_expire",
            ),
        ]

    def __str__(self) -> str:
        return f"Candidate {self.pk}"

    @property
    def provenance_verified(self) -> bool:
        return self.source_key_id is not None

    @property
    def findings(self) -> list[Finding]:
        return parse(self.findings_data, list[Finding])

    @property
    def has_expired(self) -> bool:
        return self.valid_until is not None and self.valid_until <= timezone.now()

    def unquoted(self, reason: str) -> str:
        """A person's reason, fit for the audit trail, from which nothing can be erased."""
        quote = re.escape(self.text.strip().rstrip("."))
        return str(redact(re.sub(rf"(?<!\w){quote}(?!\w)", "[the memory]", reason, flags=re.I) if quote else reason))


class Evaluation(TenantModel):
    """What a memory's eval run has beyond any other. It shares the run's id."""

    run = models.OneToOneField(EvalRun, models.PROTECT, related_name="memory")
    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="evaluations")
    baseline_revision = models.PositiveIntegerField()
    policy_version = models.PositiveIntegerField()
    verdict = models.CharField(max_length=20, default="")
    results_data = JsonText(default=list)

    project_path = "run__project_id"

    class Meta:
        indexes = [
            models.Index(fields=["tenant", "created_at", "id"]),
            models.Index(fields=["tenant", "verdict"], name="evaluations_by_verdict"),
        ]

    def __str__(self) -> str:
        return f"Evaluation {self.pk}"

    @property
    def status(self) -> str:
        return self.verdict or ("failed" if self.run.is_finished else self.run.status)

    @property
    def results(self) -> list[Result]:
        return parse(self.results_data, list[Result])
