"""What is checked and settled before a pass starts."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
from msgspec import UNSET

from accounts.services.places import check_scope
from core.actors import Actor, Role
from core.bulk import read_rows
from core.errors import Invalid
from evaluations.models import SuiteVersion
from evaluations.scoring.sampling import input_position, position
from evaluations.services.planning import runner_of
from evaluations.services.suites import latest_version
from evaluations.specs import CaseContent
from promotions.services.live import serving
from proposals.models.passes import ImprovementPass, PassSplit
from proposals.passes.search.holdout import FEWEST_PER_PART, HOLD_OUT_SHARE
from proposals.passes.search.space import TunableBlock, tunable_keys
from proposals.passes.specs import PassOptions, PassSpec
from registry.models import Agent, AgentVersion, Provider
from registry.services.agents import find_version, pinned_blocks
from registry.services.configuration import configuration_of


@dataclass(frozen=True)
class Planned:
    spec: PassSpec
    version: AgentVersion
    suite: SuiteVersion
    seed: int
    split: PassSplit
    block_id: str
    content: Any


def plan_pass(actor: Actor, spec: PassSpec) -> Planned:
    """Reads the whole test set and writes nothing, so it runs before the tenant's lock is taken."""
    actor.require(Role.MEMBER)
    agent = Agent.objects.find(actor, name=spec.agent_id)
    check_scope(actor, spec.scope)
    version = find_version(actor, agent, spec.from_version) if spec.from_version else serving(agent, spec.scope)
    suite = latest_version(actor, spec.suite_id)
    blocks = check_improvable(actor, version, spec)
    configuration = configuration_of(version)
    tunes_model = any(block.block_id == configuration.model_settings_block for block in blocks)
    # So that a second pass looks elsewhere, and a pass can still be repeated exactly.
    seed = ImprovementPass.objects.filter(from_version__agent=agent).count()
    split = _split(suite, spec, seed, corrections_bind=tunes_model or spec.rule == "cheaper")
    if tunes_model and len(blocks) == 1 and not suite.cases.filter(is_correction=True).exists():
        raise Invalid(
            "/suiteId",
            f"a model-settings change needs a correction to check, and {suite} has none: add a `correction` to a "
            "judgment and rebuild the test set, or mark a case `mustPass`",
        )
    if configuration.prompt_block and spec.is_prompt:
        return Planned(spec, version, suite, seed, split, configuration.prompt_block, configuration.template)
    return Planned(spec, version, suite, seed, split, blocks[0].block_id, blocks[0].values)


def check_improvable(actor: Actor, version: AgentVersion, options: PassOptions) -> list[TunableBlock]:
    """The blocks that a settings pass would tune."""
    runner_of(version.agent)
    if options.is_prompt:
        if not version.pins["prompts"]:
            raise Invalid("/tiers", f"{version} pins no prompt block: publish its instructions as one and pin it")
        if options.model is None:
            raise Invalid("/model", "a prompt pass needs the `providerId` and `model` that will draft")
        if options.rule == "cheaper":
            raise Invalid("/rule", "a cost pass tunes settings; leave out `tiers`, or `rule`")
        if not Provider.objects.visible_to(actor).filter(name=options.model.provider_id).exists():
            raise Invalid("/model/providerId", "there is no such provider; an admin adds one with POST /v1/providers")
        return []
    if options.model:
        raise Invalid("/model", 'only a prompt pass uses a model; add `tiers: ["prompt"]`, or leave it out')
    if blocks := tunable_blocks(version):
        return blocks
    raise Invalid(
        "/agentId",
        f"{version} has nothing tunable: in a settings block's schema, put `x-tunable: true` on an enum, a boolean, "
        "or a number or integer that has a `minimum` and a `maximum`",
    )


def tunable_blocks(version: AgentVersion) -> list[TunableBlock]:
    blocks = []
    for name, pinned in pinned_blocks(version).items():
        schema = pinned.content.get("schema") or {}
        if keys := tunable_keys(schema):
            blocks.append(TunableBlock(name, pinned.content["values"], schema, keys))
    return blocks


def _split(suite: SuiteVersion, options: PassOptions, seed: int, *, corrections_bind: bool) -> PassSplit:
    search: list[tuple[bool, float, int, str]] = []
    hold_out: list[tuple[bool, float, int, str]] = []
    marks: set[int] = set()
    cases = suite.cases.values_list("position", "key", "data")
    for number, key, data in read_rows(cases, tuple[int, UUID, str], streaming=True):
        content = msgspec.json.decode(data, type=CaseContent)
        if not _can_be_scored(content, options):
            continue
        binds = content.must_pass or (corrections_bind and bool(content.corrections))
        place = input_position(content.input)
        part = hold_out if place < HOLD_OUT_SHARE else search
        part.append((not binds, position(str(seed), str(place)), number, str(key)))
        if part is hold_out:
            marks.add(int(place * 2**48))
    if min(len(search), len(hold_out)) < FEWEST_PER_PART:
        raise Invalid("/suiteId", _too_few(suite, options, len(search), len(hold_out)))
    return PassSplit(
        search=[case[2:] for case in sorted(search)],
        hold_out=[case[2:] for case in sorted(hold_out)],
        corrections=sum(not case[0] for case in search),
        hold_out_marks=sorted(marks),
    )


def _can_be_scored(case: CaseContent, options: PassOptions) -> bool:
    weights = (item.restricted if options.class_weights == "restricted-only" else item for item in case.items)
    return case.expected is not UNSET or bool(case.checks) or any(weight.total_weight for weight in weights)


def _too_few(suite: SuiteVersion, options: PassOptions, search: int, hold_out: int) -> str:
    advice = "add cases or judge more runs"
    if search + hold_out < suite.case_count and options.class_weights == "restricted-only":
        advice = (
            'only restricted judge classes count by default, so judge under one or send `classWeights: "as-recorded"`'
        )
    return (
        f"{suite} has too few cases that can be scored, {search} to search on and {hold_out} to hold out, "
        f"where each part needs {FEWEST_PER_PART}; {advice}"
    )
