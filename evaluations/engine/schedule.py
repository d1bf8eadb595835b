"""Which of a lane's cases to replay next."""

from evaluations.models import Case, CaseAnswers, EvalRun, Lane
from evaluations.scoring.stopping import next_look, should_stop
from evaluations.trials import JudgedReplays, Trials, scoring_options


class Schedule:
    def __init__(self, run: EvalRun, lane: Lane) -> None:
        self._run = run
        self._order: list[int] = lane.positions

    def due(self) -> list[int]:
        """Every case that is left or, under `stopEarly`, those before the next look at the evidence."""
        run, order = self._run, self._order
        done = set(CaseAnswers.objects.filter(run=run).values_list("position", flat=True))
        missing = [position for position in order if position not in done]
        if not (missing and run.comparison.stop_early):
            return missing
        if run.stopped_after is None:
            looked, gapless = 0, order.index(missing[0])
            while next_look(looked) <= gapless:
                looked = next_look(looked)
            if not (looked and should_stop(Trials(run).at(order[:looked]), scoring_options(run))):
                return [position for position in order[looked : next_look(looked)] if position not in done]
            run.stopped_after = looked
            EvalRun.objects.filter(pk=run.pk, resumes=run.resumes).update(stopped_after=looked)
        corrections = self._corrections()
        return [position for position in missing if position in corrections]

    def _corrections(self) -> set[int]:
        corrected = JudgedReplays(self._run).corrections
        cases = Case.objects.filter(suite_version_id=self._run.suite_version_id)
        rows = cases.values_list("position", "key", "is_correction")
        return {position for position, key, is_correction in rows if is_correction or corrected.get(key)}
