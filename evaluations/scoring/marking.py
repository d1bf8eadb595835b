"""Marks each item of an answer from what is known about its case: judgments first, then checks."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from msgspec import UNSET, Struct

from evaluations.scoring.checks import Assertion, Equals, RelevantIds, Rubric, ToolCalled
from evaluations.scoring.inputs import Answer, Case, Options, Weights
from evaluations.scoring.items import ANSWER, Item, field_item, items_of, locate, own_id
from evaluations.scoring.values import as_text

NOTHING = Weights()


class Mark(Struct):
    item: Item
    identity: Hashable
    yes: float
    total: float
    fresh: Weights
    judge_error: bool


class Marker:
    """Knows one case: its checks, its corrections and every judgment of any answer to it."""

    def __init__(self, case: Case, options: Options) -> None:
        self.restricted_only = options.class_weights == "restricted-only"
        self.rubric_weight = options.rubric_weight
        self.must_pass = case.must_pass

        self.assertions: list[Assertion] = [check for check in case.checks if isinstance(check, Assertion)]
        if case.expected is not UNSET:
            self.assertions.append(Equals(case.expected))
        self.tools = [check for check in case.checks if isinstance(check, ToolCalled)]
        self.rubrics = [check.rubric for check in case.checks if isinstance(check, Rubric) and self.rubric_weight]
        self.relevant = {str(id_) for check in case.checks if isinstance(check, RelevantIds) for id_ in check.ids}
        self.corrections: dict[str, list[Equals]] = defaultdict(list)
        for correction in case.corrections:
            if correction.restricted or not self.restricted_only:
                self.corrections[correction.pointer].append(Equals(correction.value, pointer=correction.pointer))

        self.carried: dict[Hashable, Weights] = {}
        self.fresh: dict[Hashable, Weights] = {}
        self.judged_fields: dict[str, None] = {}
        self.judged_by_item = False
        if case.recorded:
            self._learn(case.recorded, self.carried)
        for replay in case.judged_answers:
            self._learn(replay, self.fresh)

    def marks(self, answer: Answer) -> list[Mark]:
        asserted = self._asserted(answer)
        rubrics = [answer.rubrics.get(rubric) for rubric in self.rubrics]
        marks: dict[Hashable, Mark] = {}
        for item in self._items(answer.output):
            identity = item.identity
            # An item that is repeated takes up a rank but earns nothing more.
            if identity in marks:
                continue
            checked = self.carried.get(identity) or self._checked(item, answer.output, asserted, rubrics)
            fresh = self.fresh.get(identity, NOTHING)
            yes, total = checked.yes_weight + fresh.yes_weight, checked.total_weight + fresh.total_weight
            marks[identity] = Mark(item, identity, yes, total, fresh, judge_error=not total and None in rubrics)
        return list(marks.values())

    def meets_requirements(self, answer: Answer) -> bool:
        corrected = all(self._corrected(pointer, answer.output) for pointer in self.corrections)
        return corrected and all(self._asserted(answer))

    def _learn(self, answer: Answer, known: dict[Hashable, Weights]) -> None:
        items = items_of(answer.output) if answer.judged else []
        for judged in answer.judged:
            weights = judged.restricted if self.restricted_only else judged
            if not weights.total_weight:
                continue
            item = locate(judged, answer.output, items)
            if item is None or item in items:
                self.judged_by_item = True
            else:
                self.judged_fields[item.pointer] = None
            identity = item.identity if item else ("id", judged.key)
            before = known.get(identity, NOTHING)
            known[identity] = Weights(
                before.yes_weight + weights.yes_weight, before.total_weight + weights.total_weight
            )

    def _items(self, output: Any) -> list[Item]:
        """The output's items, at the grain at which the case is judged."""
        fields = [field_item(output, pointer) or Item(pointer, pointer, None, None) for pointer in self.judged_fields]
        if self.judged_by_item or self.relevant:
            return items_of(output) + fields
        if self.assertions or self.tools or self.rubrics or "" in self.corrections:
            return [Item(ANSWER, "", None, output), *fields]
        return fields or items_of(output)

    def _asserted(self, answer: Answer) -> list[bool]:
        on_output = [check.passes(answer.output) for check in self.assertions]
        return on_output + [check.passes(answer.tool_calls) for check in self.tools]

    def _checked(self, item: Item, output: Any, asserted: list[bool], rubrics: list[bool | None]) -> Weights:
        """All the checks that bear on an item make one judgment: yes when each of them passes."""
        results = asserted + [
            self._corrected(pointer, output) for pointer in self.corrections if _overlap(pointer, item.pointer)
        ]
        if self.relevant:
            results.append((own_id(item.value) or as_text(item.value).strip()) in self.relevant)
        weight = 1.0 if results else self.rubric_weight
        if False in results or False in rubrics:
            return Weights(0.0, weight)
        return Weights(weight, weight) if (results or rubrics) and None not in rubrics else NOTHING

    def _corrected(self, pointer: str, output: Any) -> bool:
        # Judges may have given different right values for one item.
        return any(check.passes(output) for check in self.corrections[pointer])


def _overlap(first: str, second: str) -> bool:
    return f"{first}/".startswith(f"{second}/") or f"{second}/".startswith(f"{first}/")
