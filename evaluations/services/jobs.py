"""The durable jobs of a comparison. The engine is imported on first use: it brings aiohttp."""

from core.jobs import Again, job
from evaluations.models import EvalRun, Lane
from evaluations.services.endings import fail_run


def _run_of(key: str) -> EvalRun:
    runs = EvalRun.objects.related("candidate__agent", "current__agent", "suite_version__suite")
    return runs.get(pk=key.partition(":")[0])


def _give_up(key: str, error: str) -> None:
    fail_run(_run_of(key), error)


@job("evaluations.replay_lane", on_give_up=_give_up, gives_way=True)
def replay_lane(key: str) -> Again | None:
    from evaluations.engine.lanes import replay_piece

    run = _run_of(key)
    return replay_piece(run, Lane.objects.get(run=run, number=int(key.partition(":")[2])))


@job("evaluations.score_again", on_give_up=_give_up)
def score_again(key: str) -> None:
    from evaluations.engine.conclusion import conclude

    if not (run := _run_of(key)).is_finished:
        conclude(run)
