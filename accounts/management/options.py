"""Options that the account commands share."""

from argparse import ArgumentParser
from uuid import UUID

from django.core.management import CommandError

from accounts.models import Project
from core.actors import Role


def add_role_and_projects(parser: ArgumentParser, *, role_required: bool) -> None:
    parser.add_argument("--role", type=Role.from_wire, choices=list(Role), required=role_required)
    parser.add_argument("--project", action="append", help="limit to this project, by slug or id; may repeat")


def chosen_projects(names: list[str] | None) -> list[UUID] | None:
    return None if names is None else [named_project(name).pk for name in names]


def named_project(name: str) -> Project:
    matches = [project for project in Project.objects.all() if name in (project.slug, str(project.pk))]
    if len(matches) != 1:
        raise CommandError(f"{len(matches)} projects are called {name!r}; give a project's id.")
    return matches[0]
