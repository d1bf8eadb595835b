import pytest

from benchmarks.limits import try_all


@pytest.mark.needs("prlimit")
def test_past_each_limit_comes_a_refusal_that_names_it_within_a_cap_on_memory_and_time(tmp_path):
    tried = list(try_all(tmp_path))
    assert len(tried) > 20
    assert {each.name: each.answer for each in tried if not each.is_right} == {}
