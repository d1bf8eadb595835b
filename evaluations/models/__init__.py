from evaluations.models.eval_runs import CaseAnswers, CaseResult, EvalRun, Lane
from evaluations.models.judgments import JudgeClass, Judgment, Run
from evaluations.models.replays import Lease, Replay
from evaluations.models.suites import Case, Suite, SuiteVersion

__all__ = [
    "Case",
    "CaseAnswers",
    "CaseResult",
    "EvalRun",
    "JudgeClass",
    "Judgment",
    "Lane",
    "Lease",
    "Replay",
    "Run",
    "Suite",
    "SuiteVersion",
]
