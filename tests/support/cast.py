"""A tenant with one person in each role, and a client for each."""

import json
from dataclasses import replace
from uuid import uuid4

import factory
from django.contrib.auth.models import User
from django.test import Client

from accounts.authentication import console_actor
from accounts.models import Project
from accounts.services.members import set_member
from accounts.services.places import create_tenant
from accounts.services.tokens import create_member_token, create_service_token
from core.actors import Actor, Role
from tests.support.server import PASSWORD


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"user{number}")
    password = factory.django.Password(PASSWORD)


class Api:
    """Calls the API in this process. `expect` asserts the status and returns the JSON."""

    def __init__(self, token):
        self.token = token
        self.client = Client(headers={"authorization": f"Bearer {token}"})

    def send(self, method, path, body=None, *, expect=None, key=None, headers=None, **query):
        headers = {**(headers or {}), **({"Idempotency-Key": key} if key else {})}
        data = body if isinstance(body, bytes) else json.dumps(body) if body is not None else b""
        response = self.client.generic(method, path, data, "application/json", headers=headers, query_params=query)
        if expect is None:
            return response
        assert response.status_code == expect, response.content.decode()
        return response.json()

    def get(self, path, **options):
        return self.send("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.send("POST", path, body, **options)

    def put(self, path, body=None, **options):
        return self.send("PUT", path, body, **options)


class Person(Api):
    def __init__(self, token, member):
        super().__init__(token)
        self.member, self.user = member, member.user
        self.console_actor = console_actor(member)
        self.actor = replace(self.console_actor, via="token")

    def browser(self):
        """A Django test client that is signed in to the console."""
        client = Client()
        client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        return client


class Cast:
    """`viewer`, `member`, `reviewer`, `senior` and `admin` are people; `service` is an admin's program.

    Each is made on first use, but `admin` and `reviewer` exist from the start, so nobody is the sole reviewer.
    """

    def __init__(self, slug=None, people=("admin", "reviewer")):
        self.tenant = create_tenant(slug or f"t{uuid4().hex[:8]}")
        self.operator = Actor.system(self.tenant.pk, "operator")
        self.project = Project.unscoped.get(tenant=self.tenant)
        for role in people:
            getattr(self, role)

    def __getattr__(self, name):
        if name == "service":
            self.service = Api(create_service_token(self.operator, "bot", Role.ADMIN))
        elif name in list(Role):
            setattr(self, name, self.person(Role(name), name))
        else:
            raise AttributeError(name)
        return getattr(self, name)

    def person(self, role, name=None, project_ids=None):
        user = UserFactory(username=f"{name or uuid4().hex[:6]}.{self.tenant.slug}")
        member = set_member(self.operator, user.username, role, project_ids)
        return Person(create_member_token(self.operator, member), member)
