"""An agent with a settings block and a runner, and comparisons of its versions."""

from evaluations.options import ComparisonOptions
from evaluations.services.comparisons import start_comparison
from evaluations.services.suites import latest_version
from registry.models import AgentVersion
from tests.support.jobs import run_jobs


def in_turn(*replies):
    """A stub's answer that gives these replies in order, and the last from then on."""
    queue = list(replies)
    return lambda _: queue.pop(0) if len(queue) > 1 else queue[0]


def completion(text, finish="stop", **message):
    """An OpenAI-compatible server's reply."""
    return {
        "choices": [{"finish_reason": finish, "message": {"role": "assistant", "content": text, **message}}],
        "usage": {"prompt_tokens": 1000, "completion_tokens": 100},
    }


def skill(body):
    return body["settings"]["tuning"]["skill"]


def by_skill(body):
    """Right on the cases numbered below its skill."""
    return {"output": f"right {body['input']}" if body["input"] < skill(body) else f"wrong {skill(body)}"}


class Bench:
    """Version 1.0.0 of `solver` has the skill 5, 1.0.1 has 1000, and 1.0.2 has 0."""

    def __init__(
        self, cast, instructions="Solve {{ input }}.", values=({"skill": 5}, {"skill": 1000}, {"skill": 0}), **pin
    ):
        self.cast, self.api = cast, cast.admin
        for number, content in enumerate(values):
            version = f"1.0.{number}"
            block = {"id": "tuning", "version": version}
            self.api.post("/v1/blocks", {**block, "kind": "settings", "content": {"values": content}}, expect=201)
            pins = {"modelSettings": block} if pin.get("as_model_settings") else {"settings": [block]}
            agent = {"id": "solver", "version": version, "name": "Solver", "instructions": instructions, **pins}
            self.api.post("/v1/agents", agent, expect=201)

    def runner(self, server, **fields):
        self.api.put("/v1/agents/solver/runner", {"kind": "http", "url": server.url, **fields}, expect=200)
        return server

    def provider(self, server, name="local", **fields):
        self.api.post("/v1/providers", {"id": name, "kind": "openai", "baseUrl": server.url, **fields}, expect=201)
        return server

    def model_runner(self, server, **fields):
        self.provider(server, **fields)
        self.api.put("/v1/agents/solver/runner", {"kind": "model", "providerId": "local", "model": "small"}, expect=200)
        return server

    def model_judge(self, server, **fields):
        self.provider(server, "grader")
        self.api.put("/v1/model-judge", {"providerId": "grader", "model": "small", **fields}, expect=200)
        return server

    def cases(self, cases):
        if isinstance(cases, int):
            cases = [{"input": number, "expected": f"right {number}"} for number in range(cases)]
        return self.api.post("/v1/eval-suites/sums/versions/from-cases", {"cases": cases}, expect=201)

    def version(self, number):
        return AgentVersion.objects.get(agent__name="solver", version=number)

    def start(self, candidate="1.0.1", plan=None, case_ids=None, **options):
        return start_comparison(
            self.api.actor,
            suite=latest_version(self.api.actor, "sums"),
            candidate=self.version(candidate),
            current=self.version("1.0.0"),
            options=ComparisonOptions(**options),
            plan=plan,
            case_ids=case_ids,
        )

    def finish(self, run):
        run_jobs()
        return type(run).objects.get(pk=run.pk)

    def compare(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))

    def judge(self, run_id, verdict, by=None, expect=201, **fields):
        body = {"runId": str(run_id), "item": {"key": "answer"}, "verdict": verdict, **fields}
        return (by or self.api).post("/v1/judgments", body, expect=expect)
