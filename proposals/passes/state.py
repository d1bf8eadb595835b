"""A running pass as one step sees it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import msgspec

from core.writes import locked
from evaluations.models import EvalRun
from evaluations.options import ComparisonOptions, Overrides, Plan, PromptOverride
from evaluations.services.comparisons import start_comparison
from proposals.models.passes import ImprovementPass, PassEntrant
from proposals.passes.endings import end_pass, pass_actor
from proposals.passes.search import race
from proposals.passes.search.budget import Budget
from proposals.passes.search.steps import Entrant


class Overtaken(Exception):
    """The pass was cancelled, or another worker moved it on, while this step was thinking."""


class PassState:
    def __init__(self, row: ImprovementPass) -> None:
        self.row, self.options, self.actor = row, row.options, pass_actor(row)
        self.rows = list(row.entrants.all())
        # Each case as its position in the test set and its id.
        self.search: list[tuple[int, str]] = row.split.search
        self.hold_out: list[tuple[int, str]] = row.split.hold_out

    @cached_property
    def entrants(self) -> list[Entrant]:
        return [
            Entrant(row.block_id, row.content, _by_place(row.scores), _by_place(row.costs), row.is_out)
            for row in self.rows
        ]

    @cached_property
    def best(self) -> PassEntrant | None:
        number = race.best(self.entrants, self.options.rule)
        return None if number is None else self.rows[number]

    @property
    def budget(self) -> Budget:
        reference = self.rows[0]
        price = (reference.usd_per_case + (self.best or reference).usd_per_case) * self.options.repetitions
        return Budget(
            max_usd=self.options.budget.max_cost_usd,
            spent_usd=self.row.settled_usd,
            hold_out=len(self.hold_out),
            corrections=self.row.split.corrections,
            usd_per_proof_case=price if reference.cases else None,
        )

    @contextmanager
    def saving(self) -> Iterator[None]:
        """One transaction, in which the pass is as this step found it."""
        with locked(self.row.tenant_id):
            if not ImprovementPass.objects.filter(pk=self.row.pk, updated_at=self.row.updated_at).exists():
                raise Overtaken
            yield
            self.row.save()

    def end(self, status: ImprovementPass.Status, reason: str) -> None:
        with self.saving():
            end_pass(self.actor, self.row, status, reason)

    def overrides(self, entrant: PassEntrant) -> Overrides | None:
        if not entrant.number:
            return None
        if self.options.is_prompt:
            return Overrides(prompts={entrant.block_id: PromptOverride(entrant.content)})
        return Overrides(settings={entrant.block_id: entrant.content})

    def compare(self, cases: Sequence[tuple[int, str]], options: ComparisonOptions, plan: Plan) -> EvalRun:
        """Starts a comparison and waits for it. Call it while `saving`."""
        options.objective, options.class_weights = self.options.objective, self.options.class_weights
        plan.correlation_id = str(self.row.pk)
        self.row.waiting_for = start_comparison(
            self.actor,
            suite=self.row.suite_version,
            candidate=self.row.from_version,
            current=self.row.from_version,
            options=options,
            plan=plan,
            case_ids=[case_id for _, case_id in cases],
        )
        return self.row.waiting_for

    def settle(self) -> None:
        """Books what the awaited run cost. Call it while `saving`."""
        self.row.settled_usd, self.row.settled_calls = self.row.spent_usd, self.row.calls
        self.row.waiting_for = None


def _by_place(stored: dict[str, float]) -> dict[int, float]:
    return msgspec.convert(stored, dict[int, float], str_keys=True)
