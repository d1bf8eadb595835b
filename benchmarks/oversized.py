"""Requests that pass a stated limit, and requests that stay within the limits but ask for much work."""

import html
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, repeat
from typing import Any

import httpx
import openpyxl

from benchmarks.harness import agents
from benchmarks.harness.pawl import Api, Pawl
from benchmarks.harness.processes import wait_for
from benchmarks.harness.stub import Stub, template

CAP_SECONDS = 30
MIB = 2**20
SETTINGS = {"PAWL_WRITES_PER_MINUTE": "200"}

_SIGN_IN = """
from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.get(username="admin.acme"), "django.contrib.auth.backends.ModelBackend")
print(client.cookies["sessionid"].value)
"""

# Its name, what its answer must hold, and how to send it.
Attempt = tuple[str, str, Callable[[], str]]
ANY = ""


def _said(response: httpx.Response) -> str:
    return f"{response.status_code} {'' if response.is_success else response.json()['error']['message']}"


class Requests:
    def __init__(self, pawl: Pawl, stub: Stub) -> None:
        self._pawl, self._stub, self._tenant, self._numbers = pawl, stub, pawl.tenant(), count()
        self._api = self._tenant.admin
        self._api.timeout = httpx.Timeout(CAP_SECONDS)
        self._session = pawl.command("shell", "--no-imports", "-c", _SIGN_IN).strip()
        agents.publish(self._api, "support", "1.0.0", template(50))

    def all(self) -> Iterator[Attempt]:
        for group in (self._bodies, self._uploads, self._templates, self._schemas, self._sizes):
            yield from group()

    def _bodies(self) -> Iterator[Attempt]:
        def run(text: Callable[[], str]) -> Callable[[], str]:
            return lambda: self._raw(f'{{"agentId": "support", "output": "x", "input": {text()}}}'.encode())

        yield "body of 33 MiB", "413", run(lambda: json.dumps("x" * 33 * MIB))
        yield "body of 256 MiB, in chunks", "413", lambda: self._raw(repeat(b" " * MIB, 256))
        yield "JSON 65 deep", "64 levels", run(lambda: "[" * 65 + "]" * 65)
        yield "JSON a million deep", "64 levels", run(lambda: "[" * 10**6 + "]" * 10**6)
        yield "30 MiB of empty lists", "2,000,000", run(lambda: "[" + "[]," * 10 * MIB + "[]]")
        yield "costly: 1,900,000 empty lists", ANY, run(lambda: "[" + "[]," * 1_900_000 + "[]]")
        yield "costly: a 4 MiB key over 500,000 values", ANY, run(lambda: json.dumps({"k" * 4 * MIB: [0] * 500_000}))

    def _uploads(self) -> Iterator[Attempt]:
        aliases = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12))
        files: list[tuple[str, str, str, Callable[[], bytes]]] = [
            ("upload of 21 MiB", "at most 20 MB", "a.csv", lambda: b"input,expected\n" + b"x" * 21 * MIB),
            ("upload of 50,001 cases", "50,000", "a.csv", lambda: b"input,expected\n" + b"a,b\n" * 50_001),
            ("workbook that unpacks to 300 MiB", "256", "a.xlsx", _swollen_workbook),
            ("YAML whose aliases make 10^12 values", "alias", "a.yaml", f"a0: &a0 [x]\n{aliases}".encode),
        ]
        for name, wanted, file, content in files:
            yield name, wanted, partial(self._upload, file, content)

    def _templates(self) -> Iterator[Attempt]:
        loop = "{%% for i in (1..%d) %%}%s{%% endfor %%}"
        doubled = "{% assign s = 'xx' %}" + loop % (60, "{% assign s = s | append: s %}")
        long = "{% assign s = 'xx' %}" + loop % (19, "{% assign s = s | append: s %}")
        yield "template of 500,001 characters", "500000", partial(self._render, "x" * 500_001)
        for name, text in {
            "template that loops 10,001 times": loop % (10_001, "x"),
            "template with nested loops of 10,000": loop % (10_000, loop % (10_000, "x")),
            "template that prints 3,000,000 characters": loop % (10_000, "x" * 300),
            "template that doubles a text 60 times": doubled,
            "template with 5,000 loops of 10,000 in a row": (loop % (10_000, "{% assign x = i %}")) * 5000,
            "template that splits a long text 10,000 times": long + loop % (10_000, "{{ s | split: '' | size }}"),
        }.items():
            yield name, "template", partial(self._render, text)

    def _schemas(self) -> Iterator[Attempt]:
        doubling = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}
        either = {"type": "array", "anyOf": [{"items": {"$ref": "#"}, "minItems": least} for least in (0, 1)]}
        deep = json.loads("[" * 50 + "1" + "]" * 50)
        schemas: list[tuple[str, str, Any, Any]] = [
            ("schema of 100,001 bytes", "100,000", {"description": "x" * 100_001}, 1),
            ("schema whose references double 40 times", "20,000", {"$ref": "#/$defs/d0", "$defs": doubling}, 1),
            ("schema that refers to a URL", "same schema", {"$ref": self._stub.counted_url()}, 1),
            ("schema whose $schema is a URL", "400", {"$schema": self._stub.counted_url()}, 1),
            ("costly: schema that is only a reference to itself", ANY, {"$ref": "#"}, 1),
            ("costly: schema with a pattern that backtracks", ANY, {"pattern": "^(a+)+$"}, "a" * 100_000 + "!"),
            ("schema that branches at each of 50 levels", "500,000", either, deep),
            ("costly: schema asking that 100,000 items differ", ANY, {"uniqueItems": True}, [*range(100_000)]),
        ]
        for name, wanted, schema, payload in schemas:
            yield name, wanted, partial(self._validate, schema, payload)

    def _sizes(self) -> Iterator[Attempt]:
        def script(size: int) -> str:
            payload = {"name": "a", "language": "python", "content": "x = 1\n" * (size // 6)}
            return self._post("/api/proposals", {"kind": "script.upsert", "payload": payload, "reasoning": "Why."})

        def test_set(cases: int) -> str:
            rows = [{"input": number, "expected": "x"} for number in range(cases)]
            return self._post("/v1/eval-suites/large/versions/from-cases", {"version": "1.0.0", "cases": rows})

        yield "action of 3 MiB", "413", partial(script, 3 * MIB)
        yield "costly: action of 1.7 MiB", ANY, partial(script, 17 * MIB // 10)
        yield "test set of 200,001 cases", "200", partial(test_set, 200_001)
        yield "writes past the rate, set to 200 a minute", "429", self._flood

    def _raw(self, content: bytes | Iterator[bytes]) -> str:
        return _said(self._api.post("/v1/runs", content=content))

    def _post(self, path: str, body: Any) -> str:
        return _said(self._api.post(path, json=body))

    def _upload(self, name: str, content: Callable[[], bytes]) -> str:
        with Api(self._pawl.url) as browser:
            browser.cookies["sessionid"] = self._session
            form = {"suite": "uploaded", "csrfmiddlewaretoken": browser.get("/imports/").cookies["csrftoken"]}
            page = browser.post(
                "/imports/",
                data=form,
                files={"file": (name, content())},
                headers={"hx-request": "true"},
                timeout=CAP_SECONDS,
            )
        return f"{page.status_code} {' '.join(html.unescape(re.sub('<[^>]*>', ' ', page.text)).split())}"

    def _render(self, text: str) -> str:
        """A template is rendered when a case is replayed."""
        name = agents.new_agent(self._api, agents.http_runner(self._stub.agent_url(0)), 1)
        proposed = self._api.post("/v1/proposals", json=agents.prompt_change(name, template(90, text)))
        if not proposed.is_success:
            return _said(proposed)
        path = f"/v1/proposals/{proposed.json()['id']}"
        run_id = self._api.call("POST", f"{path}/evaluate", {"suiteId": name})["evaluation"]["evalRunId"]
        wait_for(lambda: self._api.call("GET", path)["status"] != "evaluating", CAP_SECONDS)
        found = re.search(r'"error":"([^"]*)"', self._api.get(f"/v1/eval-runs/{run_id}/cases").text)
        return (
            f"the case fails: {found[1]}"
            if found
            else self._api.call("GET", f"/v1/eval-runs/{run_id}").get("error", "")
        )

    def _validate(self, schema: Any, payload: Any) -> str:
        kind, calls = f"kind-{next(self._numbers)}", self._stub.calls()
        answer = self._post("/api/action-kinds", {"kind": kind, "schema": schema})
        if answer.startswith("2"):
            answer = self._post("/api/proposals", {"kind": kind, "payload": payload, "reasoning": "Why."})
        return answer if self._stub.calls() == calls else "500 It fetched the URL."

    def _flood(self) -> str:
        # Twice the limit and one more, in case a new minute begins on the way.
        answers = (_said(self._tenant.agent.post("/v1/runs", json={})) for _ in range(401))
        return next((answer for answer in answers if answer.startswith("429")), "all were taken")


def _swollen_workbook() -> bytes:
    openpyxl.Workbook().save(file := io.BytesIO())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 300 * MIB)
    return file.getvalue()
