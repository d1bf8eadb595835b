"""The prompt search: GEPA, over Pawl's own replays. Importing this loads the gepa library.

GEPA wants to run in one sitting, and a pass must survive a crash. So each step runs it again from its seed over
what is already stored, and stops it at the first thing that is not. That costs milliseconds and no calls.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from gepa.api import optimize
from gepa.core.adapter import EvaluationBatch

from proposals.passes.search.steps import Draft, Entrant, Finish, Measure, Step

SHOWN_PER_DRAFT = 5
# Enough to rank a handful of drafts; the proof is what needs many cases.
MOST_CASES = 200


class Needed(BaseException):
    """Not an Exception, because GEPA logs those and carries on."""

    def __init__(self, step: Step) -> None:
        self.step = step


class StoredReplays:
    """A GEPA adapter. A candidate is named by its entrant's number, and a case by its position."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self.entrants = entrants
        self.drafts = 0

    def evaluate(
        self, batch: list[int], candidate: dict[str, str], capture_traces: bool = False
    ) -> EvaluationBatch[int, int]:
        number = int(candidate["template"])
        entrant = self.entrants[number]
        if not entrant.out and any(case not in entrant.scores for case in batch):
            raise Needed(Measure(number, sorted({*entrant.scores, *batch})))
        return EvaluationBatch(batch, [entrant.scores.get(case, 0.0) for case in batch], batch)

    def make_reflective_dataset(
        self, candidate: dict[str, str], eval_batch: EvaluationBatch[int, int], components_to_update: list[str]
    ) -> dict[str, list[dict[str, int]]]:
        return {"template": [{"case": case} for case in dict.fromkeys(eval_batch.outputs)]}

    def propose_new_texts(
        self,
        candidate: dict[str, str],
        reflective_dataset: Mapping[str, Sequence[Mapping[str, Any]]],
        components_to_update: list[str],
    ) -> dict[str, str]:
        self.drafts += 1
        if self.drafts == len(self.entrants):
            raise Needed(Draft(int(candidate["template"]), [row["case"] for row in reflective_dataset["template"]]))
        return {"template": str(self.drafts)}

    def log(self, message: str) -> None:
        """GEPA would print the same progress again at every step."""


def next_step(entrants: Sequence[Entrant], cases: int, max_drafts: int, seed: int) -> Step:
    validation = list(range(min(cases, MOST_CASES)))
    if len(entrants[0].scores) < len(validation):
        return Measure(0, validation)
    failures = [case for case in validation if entrants[0].scores[case] < 1]
    if not failures:
        return Finish()
    adapter = StoredReplays(entrants)

    def is_done(gepa_state: Any) -> bool:
        # A round whose cases the parent already passes drafts nothing, so rounds are limited too.
        return adapter.drafts >= max_drafts or bool(gepa_state.i >= 10 * max_drafts)

    try:
        optimize(
            seed_candidate={"template": "0"},
            trainset=failures,
            valset=validation,
            adapter=adapter,  # type: ignore[arg-type]
            reflection_minibatch_size=min(SHOWN_PER_DRAFT, len(failures)),
            stop_callbacks=is_done,
            logger=adapter,
            seed=seed,
        )
    except Needed as needed:
        return needed.step
    return Finish()
