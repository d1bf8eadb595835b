"""Inflicts faults on a private installation under load, and exits with 1 unless every promise held.

python -m benchmarks.faults --faults 200
"""

import argparse
import sys
from pathlib import Path

from benchmarks.faults import trial
from benchmarks.faults.checks import REPEATED_SECONDS, RESUME_SECONDS
from benchmarks.harness.report import heading, row, scratch_folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=14)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sqlite", action="store_true", help="on the default set-up, where only processes can die")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the logs")
    options = parser.parse_args()
    with scratch_folder() as scratch:
        if options.keep:
            options.keep.mkdir()
        folder = (options.keep or scratch).resolve()
        outcome = trial.run(folder, faults=options.faults, seed=options.seed, on_sqlite=options.sqlite)
    stall, oldest = max(outcome.stalls.values()), max(outcome.lost_answers, default=0)
    heading("", "result")
    for name, count in {**outcome.counts, "agent calls made again": len(outcome.lost_answers)}.items():
        row(name, f"{count:,}")
    for name, problems in outcome.problems.items():
        row(name, f"NO: {len(problems)} problems" if problems else "yes")
    for kind, seconds in sorted(outcome.stalls.items()):
        row(f"longest that {kind} made no progress (at most {RESUME_SECONDS} s)", f"{seconds:.1f} s")
    row(f"oldest answer lost to a crash (at most {REPEATED_SECONDS} s)", f"{oldest:.2f} s")
    for problem in (problem for problems in outcome.problems.values() for problem in problems[:10]):
        print(problem, file=sys.stderr)
    sys.exit(any(outcome.problems.values()) or stall > RESUME_SECONDS or oldest > REPEATED_SECONDS)


if __name__ == "__main__":
    main()
