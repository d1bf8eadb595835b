from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.management.options import add_role_and_projects, chosen_projects
from accounts.models import Member
from accounts.services.tokens import create_member_token, create_service_token
from core.actors import Actor
from core.commands import TenantCommand


class Command(TenantCommand):
    help = "Prints a new API token for a member or a service."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        owner = parser.add_mutually_exclusive_group(required=True)
        owner.add_argument("--user", help="a member's username; the token has that member's role")
        owner.add_argument("--service", help="a name for the program; needs --role")
        add_role_and_projects(parser, role_required=False)

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        if (options["service"] is None) != (options["role"] is None):
            raise CommandError("--service and --role go together.")
        projects = chosen_projects(options["project"])
        if options["service"] is not None:
            self.stdout.write(create_service_token(actor, options["service"], options["role"], projects))
        else:
            member = Member.objects.find(actor, user__username=options["user"], removed_at=None)
            self.stdout.write(create_member_token(actor, member, projects))
