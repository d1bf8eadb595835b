"""What is checked and decided before a comparison starts."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from core.errors import BadInput, Invalid
from evaluations.models import EvalRun, Lane, SuiteVersion
from evaluations.options import ComparisonOptions, Overrides, Plan
from evaluations.scoring.sampling import sampled, shuffled
from evaluations.services.judge_classes import model_judge
from registry.models import Agent, AgentVersion, Runner
from registry.services.agents import check_model_settings, pinned_blocks
from registry.services.blocks import check_content
from registry.services.configuration import Configuration, configuration_of

LANE_WIDTH = 32


def runner_of(agent: Agent) -> Runner:
    runner = Runner.objects.related("provider").filter(agent=agent).first()
    if runner is None:
        advice = f"An admin sets one with PUT /v1/agents/{agent.name}/runner."
        raise BadInput(f"{agent.name} has no runner, so it cannot be replayed. {advice}", code="runner-missing")
    return runner


def configured(version: AgentVersion, overrides: Overrides | None) -> Configuration:
    configuration = configuration_of(version)
    return configuration.overridden(overrides.templates, overrides.settings) if overrides else configuration


def settled(
    plan: Plan,
    options: ComparisonOptions,
    runner: Runner,
    *,
    suite: SuiteVersion,
    candidate: AgentVersion,
    current: AgentVersion,
) -> Plan:
    if plan.overrides:
        check_overrides(candidate, plan.overrides)
    model_settings = configured(candidate, plan.overrides).model_settings
    plan = replace(plan, needs_decisions=model_settings != configuration_of(current).model_settings)
    if runner.provider:
        plan.provider_id, plan.model = runner.provider.name, model_settings.get("model") or runner.model
    if suite.has_rubrics:
        judge = model_judge()
        if judge is None:
            advice = "An admin chooses the model that judges them with PUT /v1/model-judge."
            raise BadInput(f"{suite} has rubrics. {advice}", code="model-judge-missing")
        if judge.weight and (judge.assertable_by or options.class_weights == "as-recorded"):
            plan.judge_class_id, plan.rubric_weight = str(judge.pk), judge.weight
    return plan


def check_overrides(version: AgentVersion, overrides: Overrides) -> None:
    pinned = pinned_blocks(version)
    groups = (("prompts", "template", overrides.templates), ("settings", "values", overrides.settings))
    for group, field, replacements in groups:
        for name, replacement in replacements.items():
            if name not in version.pins[group]:
                raise Invalid(f"/overrides/{group}", f"{version} pins no such block as {name}")
            content = {**pinned[name].content, field: replacement}
            check_content(pinned[name].block.kind, content, f"/overrides/{group}")
            check_model_settings(version.spec, name, content)


def chosen_positions(suite: SuiteVersion, options: ComparisonOptions, case_ids: Sequence[str] | None) -> list[int]:
    """The cases to replay, in order."""
    if case_ids is None and not (options.sample or options.stop_early):
        return list(range(suite.case_count))
    rows = suite.cases.order_by("position").values_list("key", "position", "has_a_no")
    cases = {str(key): (position, has_a_no) for key, position, has_a_no in rows}
    if case_ids is None:
        case_ids = sampled({key: no for key, (_, no) in cases.items()}, options.sample) if options.sample else [*cases]
    if not case_ids or not cases.keys() >= set(case_ids):
        raise Invalid("/sample", f"this part of {suite} has no cases, or names some that it does not hold")
    if options.stop_early:
        # Seeded by the test set, so that evaluating again cannot shuffle until the order is lucky.
        case_ids = shuffled(case_ids, str(suite))
    return [cases[key][0] for key in dict.fromkeys(case_ids)]


def lanes_of(run: EvalRun, runner: Runner, positions: list[int]) -> list[Lane]:
    """Each lane is a job, so more workers replay more at once. A run that must stop on the dot has one lane."""
    limit = min(runner.concurrency, runner.provider.concurrency) if runner.provider else runner.concurrency
    is_watched = run.comparison.stop_early or run.comparison.max_cost_usd
    count = 1 if is_watched else math.ceil(min(limit, len(positions)) / LANE_WIDTH)
    width = math.ceil(limit / count)
    return [Lane(run=run, number=n, positions=positions[n::count], width=width) for n in range(count)]
