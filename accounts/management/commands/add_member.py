from argparse import ArgumentParser
from typing import Any

from accounts.management.options import add_role_and_projects, chosen_projects
from accounts.services.members import password_link, set_member
from core.actors import Actor
from core.commands import TenantCommand


class Command(TenantCommand):
    help = "Adds a person to a tenant, or sets their role and projects, and prints a one-time link to set a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username")
        add_role_and_projects(parser, role_required=True)

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        role = options["role"]
        member = set_member(actor, options["username"], role, chosen_projects(options["project"]))
        self.stdout.write(password_link(actor, member))
