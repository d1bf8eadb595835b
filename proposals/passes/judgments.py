"""The judgments that a pass may learn from. Every way in goes through its search cases."""

from collections.abc import Iterable
from itertools import islice

from django.db.models import Q

from evaluations.models import Judgment
from evaluations.services.judgments import live_judgments
from proposals.passes.state import PassState

BATCH = 500


def judgments_on(state: PassState, places: Iterable[int]) -> list[Judgment]:
    """Those that count on these search cases: of the recorded run, as the test set copied them, and of replays."""
    suite = state.row.suite_version
    copied = Q(created_at__lte=suite.created_at)
    if (classes := suite.source.get("judgeClassIds")) is not None:
        copied &= Q(judge_class__in=classes)
    counted = live_judgments().exclude(judge_class__weight=0).select_related("run").order_by("-created_at", "id")
    if state.options.class_weights == "restricted-only":
        counted = counted.filter(restricted=True)
    case_ids = (state.search[place][1] for place in places)
    found: list[Judgment] = []
    while batch := list(islice(case_ids, BATCH)):
        of_replays = Q(run__agent=state.row.from_version.agent_id, run__replay_of__in=batch)
        found += counted.filter(Q(run__in=batch) & copied | of_replays)
    return found


def evidence(state: PassState) -> list[str]:
    """Those the drafter was shown, then those behind items that were judged wrong, then the rest."""
    shown = [judgment_id for entrant in state.rows for judgment_id in entrant.shown_judgments]
    counted = judgments_on(state, sorted({place for entrant in state.entrants for place in entrant.scores}))
    wrong = {(judgment.run_id, judgment.item_key) for judgment in counted if judgment.verdict == "no"}
    counted.sort(key=lambda judgment: ((judgment.run_id, judgment.item_key) not in wrong, judgment.verdict != "no"))
    return list(dict.fromkeys([*shown, *(str(judgment.pk) for judgment in counted)]))
