"""The fault script, with each kind of fault once. Its times are judged only by the benchmark."""

import pytest

from benchmarks.faults import trial


@pytest.mark.needs("initdb", "redis-server")
def test_nothing_is_lost_or_done_twice_when_each_part_dies_under_load(tmp_path):
    outcome = trial.run(tmp_path, faults=7, seed=1)
    assert {name: problems for name, problems in outcome.problems.items() if problems} == {}
    assert all(outcome.counts[f"{flow} flows"] for flow in ("prompt", "memory", "file", "refund", "run"))
