import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.scopes import TenantScope, read_path, within
from accounts.services.places import project_or_default
from core.actors import Actor
from core.commands import TenantCommand
from core.shapes import parse, plain
from proposals.models.passes import ImprovementPass
from proposals.passes.lifecycle import start_pass
from proposals.passes.planning import plan_pass
from proposals.passes.reading import readable_passes
from proposals.passes.specs import DEFAULT_BUDGET_USD, DEFAULT_CANDIDATES, DEFAULT_DRAFTS, PassSpec


class Command(TenantCommand):
    help = "Starts an improvement pass and follows it to its end. `pawl serve` does the work, so it must be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("agent")
        parser.add_argument("suite", help="the test set")
        parser.add_argument("--rule", choices=["better", "cheaper"], default="better")
        parser.add_argument("--prompt", nargs=2, metavar=("PROVIDER", "MODEL"), help="have this model draft templates")
        parser.add_argument("--drafts", type=int, default=DEFAULT_DRAFTS)
        parser.add_argument("--max-candidates", type=int, default=DEFAULT_CANDIDATES)
        parser.add_argument("--max-cost-usd", type=float, default=DEFAULT_BUDGET_USD)
        parser.add_argument("--class-weights", choices=["restricted-only", "as-recorded"], default="restricted-only")
        parser.add_argument("--project", help="propose for this project, not the whole tenant")
        parser.add_argument("--segment", action="append", default=[], metavar="KEY:VALUE", help="coarse to fine")
        parser.add_argument("--no-wait", action="store_true", help="print the pass's id and return")

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        started = start_pass(actor, plan_pass(actor, _spec(actor, options)))
        self.stdout.write(str(started.pk))
        if options["no_wait"]:
            return
        row = self._follow(actor, started)
        if row.status != row.Status.COMPLETED:
            raise CommandError(f"The pass is {row.status}. {row.reason}")
        result = f"Proposed {row.proposal_id}." if row.proposal_id else "Nothing found."
        self.stdout.write(" ".join(filter(None, [result, row.reason, row.cost_note])))

    def _follow(self, actor: Actor, started: ImprovementPass) -> ImprovementPass:
        shown = ""
        while (row := readable_passes(actor).get(pk=started.pk)).is_running:
            progress = f"{row.candidates_evaluated} candidates, {row.calls:,} calls, ${row.spent_usd:.4f}"
            if progress != shown:
                self.stderr.write(shown := progress, style_func=str)
            time.sleep(1)
        return row


def _spec(actor: Actor, options: dict[str, Any]) -> PassSpec:
    is_narrow = options["project"] or options["segment"]
    path = read_path(options["segment"])
    body = {
        "agentId": options["agent"],
        "suiteId": options["suite"],
        "scope": plain(within(project_or_default(actor, options["project"]).pk, path) if is_narrow else TenantScope()),
        "rule": options["rule"],
        "classWeights": options["class_weights"],
        "budget": {"maxCostUsd": options["max_cost_usd"], "maxCandidates": options["max_candidates"]},
    }
    if options["prompt"]:
        provider, model = options["prompt"]
        body.update(tiers=["prompt"], model={"providerId": provider, "model": model}, candidates=options["drafts"])
    return parse(body, PassSpec)
