"""The demo's tenant, people, agent and test set."""

from dataclasses import dataclass

from django.db import transaction

from accounts.authentication import console_actor
from accounts.models import Member
from accounts.services.members import set_member
from accounts.services.places import create_tenant
from core.actors import Actor, Role
from core.models import Tenant
from core.tenancy import tenant_scope
from evaluations.importing.cases import CaseOptions
from evaluations.importing.source import Source
from evaluations.services.imports.cases import import_cases
from evaluations.services.suites import Heading
from examples.ticket_router import settings as router_settings
from examples.ticket_router.router import TEST_SET
from promotions.services.live import publish_agent
from registry.models import Agent
from registry.services.blocks import publish_block
from registry.services.runners import save_runner
from registry.specs import AgentSpec, BlockContent, BlockRef, BlockSpec, HttpRunnerSpec

TENANT = "demo"
AGENT = "ticket-router"
SUITE = "support-tickets"
VISITOR, TEAMMATE = "demo", "teammate"
PEOPLE = {VISITOR: Role.ADMIN, TEAMMATE: Role.REVIEWER}


@dataclass(frozen=True)
class Workspace:
    operator: Actor
    bot: Actor
    """The author of every proposal, so that either person may decide it."""
    teammate: Actor
    runner_secret: str


@transaction.atomic
def open_workspace(runner_url: str, password: str) -> Workspace:
    """Makes it on the first start. Each start has a new password, and a new port for the agent."""
    tenant = Tenant.objects.filter(slug=TENANT).first() or create_tenant(TENANT)
    operator = Actor.system(tenant.pk, "operator")
    with tenant_scope(tenant.pk):
        people = {name: _person(operator, name, password) for name in PEOPLE}
        agent = Agent.objects.filter(name=AGENT).first() or _publish_example(operator)
        runner = save_runner(operator, agent, HttpRunnerSpec(runner_url))
    bot = Actor(tenant.pk, "service", "tuning-bot", "tuning-bot", Role.MEMBER, "token")
    return Workspace(operator, bot, console_actor(people[TEAMMATE]), runner.secret)


def _person(operator: Actor, name: str, password: str) -> Member:
    member = Member.objects.filter(user__username=name, role=PEOPLE[name], removed_at=None).first()
    member = member or set_member(operator, name, PEOPLE[name])
    member.user.set_password(password)
    member.user.save()
    return member


def _publish_example(operator: Actor) -> Agent:
    content = BlockContent(values=router_settings.Settings().values(), schema=router_settings.schema())
    publish_block(operator, BlockSpec(router_settings.BLOCK_ID, "1.0.0", "settings", content))
    with TEST_SET.open("rb") as file:
        heading = Heading(SUITE, description="Tickets of an online shop and their queues. Model-labelled.")
        import_cases(operator, Source(file, TEST_SET.name), heading, CaseOptions())
    spec = AgentSpec(
        id=AGENT,
        version="1.0.0",
        name="Ticket router",
        description="Sends a support ticket to the queue of the labelled tickets most like it.",
        instructions="Name the queue for this ticket.",
        settings=[BlockRef(router_settings.BLOCK_ID, "^1.0.0")],
    )
    return publish_agent(operator, spec).agent
