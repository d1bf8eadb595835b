import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from benchmarks.verdicts import CRASH, OUTAGE, UNJUDGED, World, pass_rates
from evaluations.scoring import betting, gaffke
from evaluations.scoring.inputs import Options
from evaluations.scoring.paired import PairedTest


def test_on_scores_of_zero_and_one_it_is_the_exact_sign_test():
    for fixed, broken, same in itertools.product(range(1, 25), range(10), (0, 1, 1000)):
        counts = {value: n for value, n in ((1.0, fixed), (-1.0, broken), (0.0, same)) if n}
        exact = stats.binomtest(fixed, fixed + broken, alternative="greater").pvalue
        assert gaffke.p_value(counts, 0.0) == pytest.approx(exact)


@pytest.mark.parametrize("cases", [1, 10, 59, 30_000])
def test_equal_answers_give_the_clopper_pearson_bounds(cases):
    test = PairedTest([0.0] * cases, Options())
    assert (-test.lower(), test.upper()) == pytest.approx([1 - 0.05 ** (1 / cases)] * 2, abs=1e-6)


@pytest.mark.parametrize(
    ("counts", "mean"),
    [({1: 3, 0: 5, -1: 1}, -0.1), ({0.5: 1, 0: 1}, 0.01), ({1: 300, 0: 5000, -1: 270}, 0.001), ({0: 99, 1: 1}, -0.02)],
)
def test_the_p_value_equals_its_definition(counts, mean):
    weights = np.random.default_rng(0).dirichlet([*counts.values(), 1], 200_000)
    assert gaffke.p_value(counts, mean) == pytest.approx(np.mean(weights @ [*counts, -1] <= mean), abs=0.004)


@pytest.mark.parametrize("values", [(-1, 0, 1), (-1, 0.05, 0.2), (-0.3, 0, 1), (-1, 0.9, 1)])
@pytest.mark.parametrize("chances", [(0.05, 0.05, 0.9), (0.1, 0.8, 0.1), (0.4, 0.2, 0.4)])
def test_over_every_possible_sample_the_bound_misses_at_most_one_time_in_twenty(values, chances):
    cases, mean = 15, np.dot(values, chances)
    samples = [(a, b, cases - a - b) for a in range(cases + 1) for b in range(cases + 1 - a)]
    misses = [
        sample
        for sample in samples
        if gaffke.p_value({value: n for value, n in zip(values, sample, strict=True) if n}, mean) < 0.05
    ]
    assert sum(stats.multinomial.pmf(sample, cases, chances) for sample in misses) <= 0.05


def test_the_betting_test_keeps_its_level_when_looked_at_after_every_case():
    rng = np.random.default_rng(0)
    p_values = np.array([betting.p_value(rng.choice([-1, 0.25], 300, p=[0.2, 0.8]), 0.0) for _ in range(1000)])
    assert 0.01 < np.mean(p_values < 0.05) <= 0.05


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([-1, -1 / 3, 0, 0, 0.001, 0.5, 1, 1]) | st.floats(-1, 1), min_size=1, max_size=40),
    st.integers(1, 30),
    st.sampled_from([0.95, 0.999999]),
    st.sampled_from([(False, False), (True, False), (True, True)]),
)
def test_the_bounds_hold_the_mean_and_agree_with_the_test(values, copies, confidence, stopping):
    differences = [round(value, 9) for value in values] * copies
    test = PairedTest(differences, Options(confidence=confidence, stop_early=stopping[0]), stopped_early=stopping[1])
    assert -1 <= test.lower() <= test.mean <= test.upper() <= 1
    assert (test.lower() > 0) == test.shows_above(0)
    assert (test.lower() > -0.05) == test.shows_above(-0.05)
    assert (test.upper() < 0) == test.shows_below(0)


def test_a_small_steady_gain_does_not_rule_out_a_rare_disaster():
    assert not PairedTest([0.01] * 30, Options()).shows_above(0)
    assert PairedTest([0.01] * 400, Options()).shows_above(0)


def test_the_cases_named_as_enough_are_enough():
    differences = [1.0] * 7 + [-1.0] * 4 + [0.0] * 70
    needed = PairedTest(differences, Options()).cases_to_settle(0)
    assert 300 < needed < 900
    assert PairedTest(differences * math.ceil(needed / len(differences)), Options()).shows_above(0)


def test_a_change_that_does_nothing_fools_the_plain_rule_and_not_the_verdict():
    plain, verdict, stopping_early = pass_rates(World(failures_oversampled=True), 100, 200)
    assert plain > 0.8
    assert max(verdict, stopping_early) <= 0.05


def test_a_true_gain_passes():
    assert pass_rates(World(gain=0.1), 300, 50, repetitions=3)[1] >= 0.95


@pytest.mark.parametrize("disguise", [OUTAGE, CRASH, UNJUDGED])
def test_hiding_its_losses_does_not_make_a_worse_change_win(disguise):
    assert pass_rates(World(gain=-0.1, hides_losses_as=disguise), 100, 30)[1:] == [0, 0]
