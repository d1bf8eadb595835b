"""An agent with a tunable setting and a prompt block. At first it gets two tickets in ten right."""

from evaluations.scoring.sampling import input_position
from proposals.passes.search.holdout import HOLD_OUT_SHARE
from tests.support.jobs import run_jobs
from tests.support.release import AGENT, AGENT_SPEC, PROMPT, SETTINGS, SUITE, TENANT

SIZES = ["large", "medium", "small", "tiny"]


def text_of(number):
    return f"please look at ticket {number}"


def is_held_out(case_input):
    return input_position(case_input) < HOLD_OUT_SHARE


class Improvable:
    """Tests arrange its behaviour by replacing `is_right` and `price`."""

    concurrency = 4

    def __init__(self, cast, stub, tunable="skill", as_model_settings=False, has_runner=True):
        self.cast, self.stub, self.runner = cast, stub, stub(self._answer)
        self.is_right = lambda number, settings, instructions: number % 10 < settings["skill"]
        self.price = lambda settings: None
        self.runs, self.trusted_class = {}, None

        values, spec = {"skill": 2, "size": "large", "greeting": "hello"}, AGENT_SPEC
        rules = {"skill": {"type": "integer", "minimum": 0, "maximum": 9}, "size": {"enum": SIZES}}
        properties = {key: {**rule, "x-tunable": key == tunable} for key, rule in rules.items()}
        if as_model_settings:
            values, properties = {"model": "large"}, {"model": properties["size"]}
            spec = {**spec, "settings": [], "modelSettings": spec["settings"][0]}
        contents = {
            (SETTINGS, "settings"): {"values": values, "schema": {"type": "object", "properties": properties}},
            (PROMPT, "prompt"): {"template": "Answer: {{ text }}"},
        }
        for (name, kind), content in contents.items():
            cast.admin.post(
                "/v1/blocks", {"id": name, "version": "1.0.0", "kind": kind, "content": content}, expect=201
            )
        cast.admin.post("/v1/agents", spec, expect=201)
        if has_runner:
            runner = {"kind": "http", "url": self.runner.url, "concurrency": self.concurrency}
            cast.admin.put(f"/v1/agents/{AGENT}/runner", runner, expect=200)
        self.publish_cases(range(60))

    def _answer(self, call):
        number, settings = int(call["input"]["text"].split()[-1]), call["settings"][SETTINGS]
        output = f"answer {number}" if self.is_right(number, settings, call["instructions"]) else "no idea"
        return {"output": output, "costUsd": self.price(settings)}

    def publish_cases(self, numbers, suite=SUITE, version="1.0.0", must_pass=()):
        cases = [
            {"input": {"text": text_of(n)}, "expected": f"answer {n}", "mustPass": n in must_pass} for n in numbers
        ]
        body = {"version": version, "cases": cases}
        self.cast.admin.post(f"/v1/eval-suites/{suite}/versions/from-cases", body, expect=201)

    def judge(self, numbers, trusted, reason=None):
        """Records and judges what the first settings answer. Returns each ticket's number by judgment id."""
        judge, judged = self.cast.reviewer if trusted else self.cast.member, {}
        if trusted and not self.trusted_class:
            experts = {"name": "experts", "scope": TENANT, "weight": 1, "assertableBy": {"minReviewerRole": "standard"}}
            self.trusted_class = self.cast.admin.post("/v1/judge-classes", experts, expect=201)["id"]
        for n in numbers:
            was_right = n % 10 < 2
            if n not in self.runs:
                output = f"answer {n}" if was_right else "no idea"
                run = {"agentId": AGENT, "input": {"text": text_of(n)}, "output": output}
                self.runs[n] = judge.post("/v1/runs", run, expect=201)["id"]
            body = {"runId": self.runs[n], "item": {"key": "answer"}, "reason": reason or f"reason {n}"}
            body |= {"verdict": "yes"} if was_right else {"verdict": "no", "correction": f"answer {n}"}
            body |= {"judgeClassId": self.trusted_class} if trusted else {}
            judged[judge.post("/v1/judgments", body, expect=201)["id"]] = n
        return judged

    def build_from_judgments(self, suite):
        body = {"version": "1.0.0", "agentId": AGENT}
        self.cast.admin.post(f"/v1/eval-suites/{suite}/versions/from-judgments", body, expect=201)

    def drafter(self, reply):
        server = self.stub(lambda call: {"choices": [{"message": {"content": reply()}, "finish_reason": "stop"}]})
        self.cast.admin.post("/v1/providers", {"id": "drafter", "kind": "openai", "baseUrl": server.url}, expect=201)
        return server

    def start(self, expect=202, **body):
        body = {"agentId": AGENT, "scope": TENANT, "suiteId": SUITE, **body}
        return self.cast.member.post("/v1/proposals/improve", body, expect=expect)

    def get(self, started):
        return self.cast.viewer.get(f"/v1/improvement-passes/{started['id']}", expect=200)

    def improved(self, **body):
        started = self.start(**body)
        run_jobs()
        return self.get(started)

    def proposal(self, done):
        assert done["outcome"]["kind"] == "proposed", done["outcome"]
        return self.cast.viewer.get(f"/v1/proposals/{done['outcome']['proposalId']}", expect=200)
