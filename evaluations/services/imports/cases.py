"""A file as the next version of a test set."""

from collections.abc import Iterator

from core.actors import Actor
from evaluations.importing.cases import CaseOptions, read_cases
from evaluations.importing.source import Source
from evaluations.models import Suite
from evaluations.scoring.checks import validate_checks
from evaluations.services.imports.attempt import checked, counted
from evaluations.services.suites import Heading, publish_cases
from evaluations.specs import CaseSpec


def import_cases(actor: Actor, source: Source, heading: Heading, options: CaseOptions) -> str:
    latest_before = Suite.objects.filter(name=heading.name).values_list("latest_id", flat=True).first()
    version = publish_cases(actor, heading, _specs(source, options), unless_same=True, dry_run=source.dry_run)
    cases = counted(version.case_count, "case")
    if version.pk == latest_before:
        return f"Unchanged: {version} holds the same {cases}."
    return f"Published {version} with {cases}."


def _specs(source: Source, options: CaseOptions) -> Iterator[CaseSpec]:
    for record, fields in read_cases(source, options):
        with record.blamed():
            spec = checked(source, fields, CaseSpec)
            validate_checks(spec.checks)
        yield spec
