"""Propose the prompt or settings in a file, wait for Pawl's verdict, and print it as Markdown.

Reads PAWL_URL and PAWL_TOKEN. Exits with 0 if the change passed or the file is what is already live,
1 if it did not pass, and 2 if there is no verdict.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from pawl_client import report
from pawl_client.client import Pawl
from pawl_client.errors import PawlError
from pawl_client.proposals import Unchanged
from pawl_client.shapes import Proposal

_SETTINGS_FORMATS: dict[str, Any] = {
    ".json": msgspec.json,
    ".toml": msgspec.toml,
    ".yaml": msgspec.yaml,
    ".yml": msgspec.yaml,
}
_OPEN_TO_EVALUATION = {"draft", "evaluated", "not-better", "evaluation-failed", "refused", "superseded", "expired"}


def _segment(value: str) -> tuple[str, str]:
    key, _, name = value.partition(":")
    if not (key and name):
        raise argparse.ArgumentTypeError("write a segment as key:value")
    return key, name


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pawl-ci", description=__doc__)
    parser.add_argument("agent")
    parser.add_argument("file", type=Path, help="settings if it ends in .json, .toml or .yaml, otherwise a prompt")
    parser.add_argument("--suite", required=True, help="the test set")
    parser.add_argument("--block", help="needed when the agent pins several blocks of the file's kind")
    parser.add_argument("--project", help="propose for this project id and not the whole tenant")
    parser.add_argument("--segment", type=_segment, action="append", default=[], help="key:value, coarse to fine")
    parser.add_argument("--hypothesis", help="what the change should improve")
    parser.add_argument("--repetitions", type=int)
    parser.add_argument("--rule", choices=["better", "cheaper"])
    parser.add_argument("--confidence", type=float)
    parser.add_argument("--stop-early", action="store_true", default=None)
    parser.add_argument("--request", action="store_true", help="if it passes, ask a reviewer to release it")
    parser.add_argument("--timeout", type=float, default=3600, help="seconds to wait (default: %(default)s)")
    return parser


def read_content(file: Path) -> str | dict[str, Any]:
    try:
        text = file.read_text(encoding="utf-8-sig")
        if settings_format := _SETTINGS_FORMATS.get(file.suffix.lower()):
            return dict(settings_format.decode(text, type=dict[str, Any]))
    except UnicodeDecodeError as error:
        raise PawlError(f"{file} is not UTF-8 text. Save it as UTF-8.") from error
    except (OSError, msgspec.DecodeError) as error:
        raise PawlError(f"Cannot read {file}: {error}") from error
    return text.rstrip("\n")


def _evaluate(pawl: Pawl, options: argparse.Namespace) -> Proposal:
    proposal = pawl.propose(
        options.agent,
        read_content(options.file),
        hypothesis=options.hypothesis or f"The change in {options.file.name} improves {options.suite}.",
        block_id=options.block,
        project_id=options.project,
        segments=dict(options.segment),
    )
    # The same file is the same proposal, whose last verdict may be from another test set or other options.
    proposal = pawl.wait_for_verdict(proposal.id, timeout=options.timeout)
    if proposal.status in _OPEN_TO_EVALUATION:
        pawl.evaluate(
            proposal.id,
            options.suite,
            repetitions=options.repetitions,
            rule=options.rule,
            confidence=options.confidence,
            stop_early=options.stop_early,
        )
        proposal = pawl.wait_for_verdict(proposal.id, timeout=options.timeout)
    if proposal.evaluation and proposal.evaluation.suite_id != options.suite:
        raise PawlError(f"This change is {proposal.status} on {proposal.evaluation.suite_id}, not on {options.suite}.")
    return proposal


def _request(pawl: Pawl, proposal: Proposal) -> tuple[Proposal, str]:
    """The proposal afterwards, and the gate's reason if it refused."""
    try:
        return pawl.request_review(proposal.id), ""
    except PawlError as error:
        if error.code != "gate-failed":
            raise
        return pawl.proposal(proposal.id), str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        with Pawl() as pawl:
            proposal, refusal = _evaluate(pawl, options), ""
            if options.request and proposal.status == "evaluated":
                proposal, refusal = _request(pawl, proposal)
    except Unchanged as error:
        print(f"### Pawl: nothing to propose\n\n{report.text(str(error))}")
        return 0
    except PawlError as error:
        print(f"pawl-ci: {error}", file=sys.stderr)
        return 2
    print(report.markdown(proposal, f"{pawl.url}/proposals/{proposal.id}", refusal))
    return 0 if proposal.passed else 1


if __name__ == "__main__":
    sys.exit(main())
