import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proposals.kinds import Change
from proposals.views import diffs
from proposals.views.diffs import diffs_of, visible


def diff(before, after, form="text"):
    return diffs_of([Change("x", form, before, after)])[0]


def side(found, without):
    return "\n".join("".join(span.text for span in line.spans) for line in found.lines if line.kind != without)


def marked(found, kind):
    return [span.text for line in found.lines if line.kind == kind for span in line.spans if span.is_changed]


def test_only_the_words_that_differ_are_marked():
    found = diff("Refund up to 50 euros, politely.", "Refund up to 500 US dollars, politely.")
    assert (marked(found, "removed"), marked(found, "added")) == (["50 euros"], ["500 US dollars"])


@given(st.text("ab \n", max_size=80), st.text("ab \n", max_size=80))
def test_both_texts_can_be_read_back_from_their_difference(before, after):
    found = diff(before + "a", after + "b")
    assert (side(found, "added"), side(found, "removed")) == (before + "a", after + "b")


def test_past_its_deadline_a_difference_is_coarse_but_complete(monkeypatch):
    monkeypatch.setattr(diffs, "SEARCH_SECONDS", -1)
    shuffle = random.Random(1)
    before, after = ("\n".join(shuffle.choices("abcd", k=100_000)) for _ in range(2))
    found = diff(before, after)
    assert (side(found, "added"), side(found, "removed")) == (before, after)
    assert found.removed > 99_900


def test_far_from_a_change_lines_are_folded_and_numbers_go_on():
    lines = [f"line {number}" for number in range(1, 101)]
    found = diff("\n".join(lines), "\n".join([*lines[:49], "new", *lines[49:]]))
    assert [line.length for line in found.lines if line.kind == "folded"] == [46, 48]
    assert [(line.old, line.new) for line in found.lines[3:6]] == [(49, 49), (None, 50), (50, 51)]


@pytest.mark.parametrize(("before", "after"), [("a", "a\n"), ("a\n", "a\r\n"), ("a", "a "), ("a", "a\u200b")])
def test_a_change_that_is_hard_to_see_is_still_shown(before, after):
    assert diff(before, after).added == 1


def test_hidden_and_reordering_characters_are_spelled_out():
    assert visible("pay\u202e\U000e0041 Zoë 東京\r") == "pay⟨U+202E⟩⟨U+E0041⟩ Zoë 東京␍"


def test_settings_differ_by_key_and_by_type():
    before = {"n": 1, "on": False, "id": "7", "same": 2, "gone": None, "deep": {"a": 1, "b": 2}}
    found = diff(before, {"n": 1.0, "on": 0, "id": 7, "same": 2, "deep": {"b": 3, "a": 1}}, "settings")
    assert [setting[:3] for setting in found.settings] == [
        ("n", "1", "1.0"),
        ("on", "false", "0"),
        ("id", '"7"', "7"),
        ("deep › b", "2", "3"),
        ("gone", "null", None),
    ]
    assert [setting.key for setting in found.unchanged] == ["same", "deep › a"]
