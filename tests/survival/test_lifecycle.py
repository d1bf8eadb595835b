"""Any people doing anything in any order: nothing goes live without the evidence and approval that its gate asks for.

PAWL_TEST_HISTORIES sets how many histories are tried.
"""

import os
from collections import Counter
from contextlib import ExitStack
from datetime import timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from core.tenancy import tenant_scope
from tests.support.cast import Cast
from tests.support.jobs import run_jobs
from tests.support.release import Release
from tests.support.stub_server import StubServer
from tests.survival.lifecycle.actions import Actions
from tests.survival.lifecycle.blocks import PLACES, POLICIES, Blocks
from tests.survival.lifecycle.memories import Memories
from tests.survival.lifecycle.model import RANKS

HISTORIES = int(os.environ.get("PAWL_TEST_HISTORIES", "12"))

anyone = st.sampled_from(["reviewer", "admin", "service", "senior", "member", "viewer"])
authors = st.sampled_from(["member", "reviewer", "admin", "service"])
places = st.sampled_from(PLACES)
recent = st.integers(1, 4)
# How far the change is taken along its proper way at once. Random steps alone would seldom reach its end.
steps = st.sampled_from([6, 4, 3, 2, 1, 0])


class Lifecycle(RuleBasedStateMachine):
    def __init__(self, reached):
        super().__init__()
        self.ending, self.changes, self.reached = ExitStack(), [], reached
        self.ending.enter_context(transaction.atomic())
        self.ending.callback(transaction.set_rollback, True)
        self.clock = self.ending.enter_context(time_machine.travel(timezone.now()))
        cast = Cast(people=[who for who in RANKS if who != "service"])
        self.ending.enter_context(tenant_scope(cast.tenant.pk))
        self.blocks = Blocks(Release(cast, self.stub), reached)
        self.memories, self.actions = Memories(cast, reached), Actions(cast, self.stub(lambda _: {}), reached)
        self.kinds = [self.blocks, self.memories, self.actions]

    def stub(self, answer):
        server = StubServer(answer)
        self.ending.callback(server.stop)
        return server

    def teardown(self):
        self.ending.close()

    @invariant()
    def only_what_was_allowed_went_live(self):
        for kind in self.kinds:
            kind.check()

    def do(self, change, verb, who):
        self.reached["steps"] += 1
        if verb == "jobs":
            self.work()
        elif verb:
            getattr(change.kind, verb)(change, who)
            change.kind.check()

    def begin(self, change, steps):
        if change and all(change.id != known.id for known in self.changes):
            self.changes.append(change)
            self.carry_on(1, steps)

    @initialize(place=places, spec=st.none() | st.sampled_from(POLICIES))
    def first_policy(self, place, spec):
        if spec is not None:
            self.blocks.set_policy(place, spec)

    @rule(place=places, spec=st.sampled_from(POLICIES))
    def set_policy(self, place, spec):
        self.blocks.set_policy(place, spec)

    @rule(who=authors, place=places, gain=st.sampled_from([7, 15, 1, -3]), steps=steps)
    def propose_setting(self, who, place, gain, steps):
        self.begin(self.blocks.propose(who, place, gain), steps)

    @rule(
        who=authors,
        automatic=st.booleans(),
        key=st.sampled_from(["hours", "days"]),
        quality=st.sampled_from(["clean", "clean", "clean", "breaks a scenario", "directive"]),
        form=st.sampled_from(
            [("fact", "observed"), ("fact", "observed"), ("fact", "untrusted"), ("policy", "observed")]
        ),
        steps=steps,
    )
    def propose_memory(self, who, automatic, key, quality, form, steps):
        self.begin(self.memories.propose(who, automatic, key, quality, *form), steps)

    @rule(who=authors, paths=st.sampled_from([["a"], ["b"], ["a", "b"], []]), steps=st.sampled_from([0, 2]))
    def propose_action(self, who, paths, steps):
        self.begin(self.actions.propose(who, paths), steps)

    @rule(which=recent, steps=steps)
    def carry_on(self, which, steps):
        for change in self.changes[-which:][:1] * steps:
            self.do(change, *change.kind.next_step(change))

    @rule(which=recent, who=anyone)
    def take_the_next_step_as_anyone(self, which, who):
        for change in self.changes[-which:][:1]:
            self.do(change, change.kind.next_step(change)[0], who)

    @rule(which=recent, who=anyone, data=st.data())
    def try_anything(self, which, who, data):
        for change in self.changes[-which:][:1]:
            for verb in data.draw(st.lists(st.sampled_from(change.kind.VERBS), min_size=3, max_size=6)):
                self.do(change, verb, who)

    @rule()
    def work(self):
        run_jobs()
        for kind in self.kinds:
            kind.after_jobs()
            kind.check()

    @rule(days=st.sampled_from([1, 8]))
    def wait(self, days):
        self.clock.shift(timedelta(days=days))


@pytest.mark.timeout(30 * HISTORIES)
def test_nothing_goes_live_without_what_its_gate_asks_for(db):
    reached = Counter()
    limits = settings(
        max_examples=HISTORIES,
        stateful_step_count=40,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(seed(1)(lambda: Lifecycle(reached)), settings=limits)
    print(dict(sorted(reached.items())))
    assert {"block: approved", "memory: approved", "action: files written"} <= reached.keys()
