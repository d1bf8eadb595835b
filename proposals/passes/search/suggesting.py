"""The next values to try, from Optuna's TPE sampler. Importing this loads Optuna."""

import math
from collections.abc import Sequence
from typing import Any

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution

from core.json_schema import violations
from proposals.passes.search.space import Choice, Range, TunableBlock
from proposals.passes.search.steps import Enter, Entrant

RANDOM_STARTS = 6
FAIR_TURNS = 15
# After this many repeats or invalid values in a row, the space counts as used up.
ATTEMPTS = 200

optuna.logging.set_verbosity(optuna.logging.ERROR)


def suggest(block: TunableBlock, merits: Sequence[tuple[Entrant, float]], seed: int) -> Enter | None:
    """Valid values that no entrant has yet. The study is rebuilt each time, so the database stays the only state."""
    distributions = {key: _distribution(domain) for key, domain in block.keys.items()}
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.RandomSampler(seed))
    tried = [block.values]
    for entrant, merit in merits:
        if entrant.block_id == block.block_id:
            tried.append(entrant.content)
            params = {key: _param(domain, entrant.content[key]) for key, domain in block.keys.items()}
            study.add_trial(optuna.trial.create_trial(params=params, distributions=distributions, value=merit))
    guide = optuna.samplers.TPESampler(seed=seed, n_startup_trials=RANDOM_STARTS, multivariate=True)
    wander = study.sampler
    for attempt in range(ATTEMPTS):
        study.sampler = guide if attempt < 5 else wander
        if attempt == 0 and len(tried) <= FAIR_TURNS:
            study.enqueue_trial(_turn(block, len(tried)))
        trial = study.ask(distributions)
        study.tell(trial, state=optuna.trial.TrialState.FAIL)
        values = block.values | {key: _value(domain, trial.params[key]) for key, domain in block.keys.items()}
        if values not in tried and not violations(block.schema, values):
            return Enter(block.block_id, values)
    return None


def _turn(block: TunableBlock, turn: int) -> dict[str, int]:
    """At first the options of one enum take turns. Else one tried with poor numbers is never tried again."""
    choices = {key: len(domain.options) for key, domain in block.keys.items() if isinstance(domain, Choice)}
    if not choices:
        return {}
    rounds, key = divmod(turn, len(choices))
    name = list(choices)[key]
    return {name: rounds % choices[name]}


def _distribution(domain: Choice | Range) -> BaseDistribution:
    if isinstance(domain, Choice):
        return CategoricalDistribution(range(len(domain.options)))
    if domain.low > 0 and domain.high >= 20 * domain.low:
        # Over a wide positive range, 1 differs from 2 more than 29 does from 30.
        return FloatDistribution(domain.low, domain.high, log=True)
    # Half a step more at each end gives the ends their fair share after rounding.
    slack = (domain.step or 0) / 2
    return FloatDistribution(domain.low - slack, domain.high + slack)


def _param(domain: Choice | Range, value: Any) -> Any:
    return domain.options.index(value) if isinstance(domain, Choice) else float(value)


def _value(domain: Choice | Range, param: Any) -> Any:
    if isinstance(domain, Choice):
        return domain.options[param]
    # A reviewer reads these, and digits beyond a hundredth of the range say nothing.
    step = domain.step or 10 ** math.floor(math.log10(min(domain.high - domain.low, _scale(domain, param)) / 100))
    value = min(max(float(f"{round(param / step) * step:.15g}"), domain.low), domain.high)
    return round(value) if domain.whole else value


def _scale(domain: Range, param: float) -> float:
    return param * 10 if domain.low > 0 else math.inf
