"""Schemathesis in this process, on a tenant that holds real data. Every generated request is rolled back."""

from collections import Counter
from contextlib import suppress
from uuid import uuid4

import schemathesis
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from config.wsgi import application
from tests.support.jobs import run_jobs

CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
LIST_OF = {"/api/proposals": "/api/proposals/board"}
ID_FIELDS = {"version": "version", "kind": "kind", "run_id": "runId"}


def blend(real, generated, random):
    """The real value with a few of its parts generated, so that it passes the look-ups and reaches the services."""
    if isinstance(real, list) and isinstance(generated, list) and real and generated:
        return [*real[1:], blend(real[0], generated[0], random)] if random.random() < 0.7 else generated
    if not (isinstance(real, dict) and isinstance(generated, dict) and generated):
        return generated
    chosen = random.sample(sorted(generated), random.randint(1, min(3, len(generated))))
    return real | {key: blend(real.get(key), generated[key], random) for key in chosen}


class Fuzzer:
    def __init__(self, examples):
        described = Client().get("/openapi.json").json()
        # Or a third of the requests would be spent on bad tokens, which all routes refuse in one place.
        for operation in (operation for path in described["paths"].values() for operation in path.values()):
            del operation["security"]
        self.schema = schemathesis.openapi.from_dict(described)
        self.schema.app = application
        self.operations = [found.ok() for found in self.schema.get_all_operations()]
        self.examples, self.failures, self.statuses, self.fuzzed, self.succeeded = examples, {}, Counter(), set(), set()

    def before(self, api, method, path, body):
        """Tries variations of a write that is about to be made, while things stand just right for it."""
        operation = self.schema.find_operation_by_path(method, path)
        if method != "GET" and operation and operation.label not in self.fuzzed:
            parts = zip(operation.path.split("/"), path.split("/"), strict=True)
            self.fuzz(operation, api, [{name[1:-1]: value for name, value in parts if name.startswith("{")}], body)

    def the_rest(self, api):
        for operation in self.operations:
            if operation.label not in self.fuzzed:
                self.fuzz(operation, api, list(self._real_ids(api, operation.path, {})), None)

    def _real_ids(self, api, template, known):
        """The ids in the list above each part of the path."""
        above, found, rest = template.format_map(_Unfilled(known)).partition("/{")
        if not found:
            yield known
            return
        name, listed = rest.partition("}")[0], api.get(LIST_OF.get(above, above)).json()
        for row in listed.get("data", listed.get("items", [])):
            yield from self._real_ids(api, template, {**known, name: row[ID_FIELDS.get(name, "id")]})

    def fuzz(self, operation, api, real_ids, real_body):
        self.fuzzed.add(operation.label)
        for mode in GenerationMode:

            @seed(1)
            @settings(max_examples=self.examples, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
            @given(operation.as_strategy(generation_mode=mode), st.randoms(use_true_random=True))
            def send(case, random):
                if real_ids and random.random() < 0.9:
                    case.path_parameters = random.choice(real_ids)
                if real_body is not None and random.random() < 0.8:
                    case.body = blend(real_body, case.body, random)
                if case.query and random.random() < 0.5:
                    case.query = dict([random.choice(sorted(case.query.items()))])
                headers = {"Authorization": f"Bearer {api.token}"}
                self._send(case, headers | ({"Idempotency-Key": uuid4().hex} if random.random() < 0.8 else {}))

            with suppress(Unsatisfiable):
                send()

    def _send(self, case, headers):
        with transaction.atomic():
            response = case.call(headers=headers)
            self.statuses[response.status_code] += 1
            try:
                case.validate_response(response, checks=CHECKS)
                if response.status_code < 300:
                    self.succeeded.add(case.operation.label)
                    run_jobs(pauses=False)
            except (FailureGroup, AssertionError) as error:
                causes = [str(cause)[:600] for cause in getattr(error, "exceptions", [error])]
                sent = f"{case.path_parameters} {case.query} {case.body!r:.1500}"
                self.failures.setdefault((case.operation.label, causes[0][:80]), (sent, causes))
            transaction.set_rollback(True)


class _Unfilled(dict):
    def __missing__(self, name):
        return f"{{{name}}}"
