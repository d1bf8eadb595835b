"""One prompt proposal, evaluated against a real model behind an OpenAI-compatible server on loopback.

python -m benchmarks.live_model http://127.0.0.1:8080/v1
"""

import argparse
from typing import Any

from benchmarks.harness.agents import prompt_change
from benchmarks.harness.pawl import Api, Pawl
from benchmarks.harness.processes import wait_for
from benchmarks.harness.report import heading, row, scratch_folder

CURRENT = "You are a helpful assistant."
CANDIDATE = "You answer quiz questions. Reply with one short sentence and nothing else."
CAPITALS = """\
France Paris, Germany Berlin, Italy Rome, Spain Madrid, Portugal Lisbon, Austria Vienna, Poland Warsaw, Greece Athens,
Norway Oslo, Sweden Stockholm, Finland Helsinki, Denmark Copenhagen, Ireland Dublin, Hungary Budapest, Belgium Brussels,
Romania Bucharest, Bulgaria Sofia, Croatia Zagreb, Serbia Belgrade, Latvia Riga, Japan Tokyo, China Beijing,
Iraq Baghdad, Thailand Bangkok, Vietnam Hanoi, Nepal Kathmandu, Iran Tehran, Jordan Amman, Egypt Cairo,
Kenya Nairobi, Ghana Accra, Senegal Dakar, Morocco Rabat, Canada Ottawa, Cuba Havana, Peru Lima,
Chile Santiago, Ecuador Quito, Venezuela Caracas, Australia Canberra"""


def case(country: str, capital: str) -> dict[str, Any]:
    checks = [{"kind": "contains", "value": capital}, {"kind": "regex", "pattern": r"(?s)^.{0,80}$"}]
    return {"input": f"What is the capital of {country}?", "checks": checks}


def set_up(admin: Api, base_url: str, model: str) -> None:
    def block(name: str, kind: str, **content: Any) -> None:
        admin.call("POST", "/v1/blocks", {"id": name, "version": "1.0.0", "kind": kind, "content": content})

    block("quiz.prompt", "prompt", template=CURRENT)
    block("quiz.model", "settings", values={"temperature": 0, "maxOutputTokens": 200})
    pins = {
        "instructions": {"prompt": "quiz.prompt", "version": "1.0.0"},
        "modelSettings": {"id": "quiz.model", "version": "1.0.0"},
    }
    admin.call("POST", "/v1/agents", {"id": "quiz", "version": "1.0.0", "name": "Quiz", **pins})
    admin.call("POST", "/v1/providers", {"id": "local", "kind": "openai", "baseUrl": base_url, "concurrency": 1})
    admin.call("PUT", "/v1/agents/quiz/runner", {"kind": "model", "providerId": "local", "model": model})
    cases = [case(*pair.split()) for pair in CAPITALS.split(",")]
    admin.call("POST", "/v1/eval-suites/capitals/versions/from-cases", {"cases": cases})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base_url")
    parser.add_argument("--model", default="SmolLM2-135M-Instruct")
    options = parser.parse_args()
    with scratch_folder() as folder, (pawl := Pawl(folder)).server():
        admin = pawl.tenant().admin
        set_up(admin, options.base_url, options.model)
        change = prompt_change("quiz", CANDIDATE) | {"hypothesis": "Asking for one sentence keeps answers short."}
        path = f"/v1/proposals/{admin.call('POST', '/v1/proposals', change)['id']}"
        admin.call("POST", f"{path}/evaluate", {"suiteId": "capitals"})
        wait_for(lambda: admin.call("GET", path)["status"] != "evaluating", 3600, every=1)
        proposal = admin.call("GET", path)
        evaluation = proposal["evaluation"]
        run = admin.call("GET", f"/v1/eval-runs/{evaluation['evalRunId']}")
    if run["status"] != "completed":
        raise SystemExit(evaluation["reason"])
    scores = [f"{evaluation[name]:.1%}" for name in ("baseline", "candidate")]
    paired, failed = evaluation["paired"], sum(error["count"] for error in run["result"]["summary"]["commonErrors"])
    heading("calls", "failed calls", "current", "candidate", "fixed", "broken", "status")
    row(run["calls"], failed, *scores, paired["fixed"], paired["broken"], proposal["status"])
    print(f"\n{evaluation['reason']}")


if __name__ == "__main__":
    main()
