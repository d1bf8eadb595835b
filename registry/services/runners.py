"""Providers and runners."""

from django.conf import settings
from django.utils import timezone

from audit.services.trail import record
from core.actors import Actor, Role
from core.addresses import AddressPolicy
from core.errors import Conflict
from core.shapes import plain
from core.signing import new_webhook_secret
from core.writes import write
from registry.models import Agent, Provider, Runner
from registry.specs import HttpRunnerSpec, ProviderSpec, RunnerSpec


@write(Role.ADMIN)
def save_provider(actor: Actor, spec: ProviderSpec, *, replace: bool = False) -> Provider:
    """Replacing without a key keeps the stored one, unless it would then be sent to another address."""
    actor.require_tenant_admin()
    base_url = (spec.base_url or "").rstrip("/")
    if spec.base_url:
        AddressPolicy(settings.PAWL_OUTBOUND_ALLOW).check_url(base_url)
    provider = Provider.objects.filter(name=spec.id).first() or Provider(name=spec.id)
    if not (replace or provider._state.adding):
        raise Conflict(f"A provider called {spec.id!r} exists already.", code="provider-already-registered")
    if spec.api_key is not None or (provider.kind, provider.base_url) != (spec.kind, base_url):
        provider.api_key = spec.api_key or ""
    provider.kind, provider.base_url, provider.concurrency = spec.kind, base_url, spec.concurrency
    provider.prices, provider.saved_at = plain(spec.prices or {}), timezone.now()
    provider.save()
    Runner.objects.filter(provider=provider).update(saved_at=provider.saved_at)
    record(actor, "provider.saved", provider, providerId=provider.name, kind=provider.kind, baseUrl=base_url or None)
    return provider


@write(Role.ADMIN)
def save_runner(actor: Actor, agent: Agent, spec: RunnerSpec) -> Runner:
    runner = Runner.objects.filter(agent=agent).first() or Runner(agent=agent)
    if isinstance(spec, HttpRunnerSpec):
        AddressPolicy(settings.PAWL_OUTBOUND_ALLOW).check_url(spec.url)
        runner.kind, runner.url, runner.provider, runner.model = "http", spec.url, None, ""
        runner.secret = spec.secret or runner.secret or new_webhook_secret()
    else:
        runner.kind, runner.url, runner.model = "model", "", spec.model
        runner.provider = Provider.objects.find(actor, name=spec.provider_id)
    runner.concurrency, runner.saved_at = spec.concurrency, timezone.now()
    runner.save()
    # Without the query, which may hold a key.
    target = runner.url.partition("?")[0] or f"{runner.provider}/{runner.model}"
    record(actor, "runner.saved", runner, agent.project_id, agentId=agent.name, kind=runner.kind, target=target)
    return runner
