"""Publishing test sets."""

import hashlib
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple
from uuid import UUID

import msgspec
from msgspec.structs import astuple

from accounts.services.places import project_or_default
from audit.services.trail import record
from core.actors import Actor, Role
from core.bulk import create_rows
from core.errors import BadInput, Conflict, Forbidden
from core.shapes import Identifier, parse
from core.text import digest
from core.writes import locked
from evaluations.models import Case, Suite, SuiteVersion
from evaluations.scoring.checks import Rubric, validate_checks
from evaluations.specs import CaseContent, CaseSpec
from evaluations.tally import tally
from registry.versions import is_newer, next_patch

MAX_CASES = 200_000


class Heading(NamedTuple):
    """All that a new version needs but its cases. With no `version` it takes the next number."""

    name: str
    version: str | None = None
    project_id: UUID | str | None = None
    description: str | None = None
    source: dict[str, Any] | None = None


class _Spooled(msgspec.Struct, array_like=True):
    key: UUID
    has_a_no: bool
    is_correction: bool
    data: msgspec.Raw


def latest_version(actor: Actor, name: str) -> SuiteVersion:
    suite = Suite.objects.related("latest__suite").find(actor, name=name)
    assert suite.latest is not None
    return suite.latest


def publish_cases(
    actor: Actor, heading: Heading, cases: Iterable[CaseSpec], *, unless_same: bool = False, dry_run: bool = False
) -> SuiteVersion:
    """With `unless_same`, cases equal to the latest version's publish nothing, and that version is returned."""
    return publish(actor, heading, _keyed(heading.name, cases), unless_same=unless_same, dry_run=dry_run)


def publish(
    actor: Actor,
    heading: Heading,
    cases: Iterable[tuple[UUID, CaseSpec]],
    *,
    unless_same: bool = False,
    dry_run: bool = False,
) -> SuiteVersion:
    actor.require(Role.MEMBER)
    _check_name(heading.name)
    # The cases are read and checked before the lock is taken, and wait on disk rather than in memory.
    with SpooledTemporaryFile(max_size=4 * 2**20) as spool:
        version = _spool(cases, spool)
        spool.seek(0)
        with locked(actor.tenant_id, undo=dry_run):
            suite = _suite(actor, heading)
            if unless_same and suite.latest and suite.latest.digest == version.digest:
                return suite.latest
            _add_version(actor, suite, version, heading)
            columns = ("suite_version", "position", *_Spooled.__struct_fields__)
            spooled = map(msgspec.json.Decoder(_Spooled).decode, spool)
            create_rows(Case, columns, ((version.pk, n, *astuple(case)) for n, case in enumerate(spooled)))
    return version


def _check_name(name: str) -> None:
    try:
        parse(name, Identifier)
    except BadInput as error:
        raise BadInput("A test set's id is up to 128 letters, digits, dots, dashes and underscores.") from error


def _keyed(name: str, cases: Iterable[CaseSpec]) -> Iterator[tuple[UUID, CaseSpec]]:
    """A key follows the input, so that replays and judgments still apply after other cases are added."""
    with tally() as times_seen:
        for case in cases:
            of_input = digest([name, case.input])[:32]
            yield UUID(int=int(of_input, 16) ^ times_seen(of_input), version=4), case


def _spool(cases: Iterable[tuple[UUID, CaseSpec]], spool: IO[bytes]) -> SuiteVersion:
    version, whole = SuiteVersion(case_count=0, has_rubrics=False), hashlib.sha256()
    for key, case in cases:
        version.case_count += 1
        if version.case_count > MAX_CASES:
            raise BadInput(f"A test set holds at most {MAX_CASES:,} cases.")
        try:
            validate_checks(case.checks)
        except BadInput as error:
            raise BadInput(f"Case {version.case_count}: {error.message}") from error
        version.has_rubrics |= any(isinstance(check, Rubric) for check in case.checks)
        items, corrections = (case.items, case.corrections) if isinstance(case, CaseContent) else ([], [])
        line = msgspec.json.encode([key, any(item.no for item in items), case.must_pass or bool(corrections), case])
        whole.update(line)
        spool.write(line + b"\n")
    if not version.case_count:
        raise BadInput("A test set needs at least one case.")
    version.digest = whole.hexdigest()
    return version


def _suite(actor: Actor, heading: Heading) -> Suite:
    suite = Suite.objects.related("latest__suite").filter(name=heading.name).first()
    if suite is None:
        project = project_or_default(actor, heading.project_id)
        return Suite.objects.create(name=heading.name, project=project)
    elsewhere = heading.project_id is not None and project_or_default(actor, heading.project_id).pk != suite.project_id
    if elsewhere or not actor.can_read(suite.project_id):
        raise Conflict(f"The id {heading.name!r} is taken in another project.", code="eval-suite-project-mismatch")
    # Otherwise a proposer could swap easy cases into the test set that a gate names.
    if not actor.has(Role.ADMIN):
        raise Forbidden(f"Only an admin adds a version to {suite}. You can publish a test set under a new id.")
    return suite


def _add_version(actor: Actor, suite: Suite, version: SuiteVersion, heading: Heading) -> None:
    number = heading.version or (next_patch(suite.latest.version) if suite.latest else "1.0.0")
    if suite.versions.filter(version=number).exists():
        raise Conflict(f"{suite} {number} exists, and versions never change.", code="eval-suite-already-registered")
    version.suite, version.version, version.author = suite, number, actor.ref
    version.description, version.source = heading.description or "", heading.source or {}
    version.save(force_insert=True)
    if suite.latest is None or is_newer(number, than=suite.latest.version):
        suite.latest = version
        suite.save(update_fields=["latest"])
    facts = {"suiteId": suite.name, "version": number, "cases": version.case_count, "digest": version.digest}
    record(actor, "eval-suite.published", version, suite.project_id, **facts)
