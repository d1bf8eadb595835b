"""Phoenix and promptfoo, each installed in an environment of its own. docs/performance.md says how."""

import json
import os
import subprocess
import time
from pathlib import Path

from benchmarks.harness.agents import CANDIDATE_SKILL, CURRENT_SKILL
from benchmarks.harness.isolation import is_isolated
from benchmarks.harness.pawl import Api
from benchmarks.harness.processes import Process, answers, free_port
from benchmarks.harness.stub import right_answer, template


def _environment(installed: Path, home: Path, **settings: str) -> dict[str, str]:
    if not is_isolated():
        raise RuntimeError("A peer runs only in a network namespace with nothing but loopback.")
    home.mkdir(exist_ok=True)
    return {"PATH": f"{installed.absolute() / 'bin'}{os.pathsep}{os.defpath}", "HOME": str(home), **settings}


def _version(command: list[str], environment: dict[str, str]) -> str:
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout.split()[-1]


class Phoenix(Process):
    """With its default of no authentication, and on SQLite unless given a database."""

    def __init__(self, installed: Path, folder: Path, database_url: str = "") -> None:
        port = free_port()
        environment = _environment(
            installed,
            folder / "phoenix",
            PHOENIX_HOST="127.0.0.1",
            PHOENIX_PORT=str(port),
            PHOENIX_GRPC_PORT=str(free_port()),
            PHOENIX_TELEMETRY_ENABLED="false",
            PHOENIX_ALLOW_EXTERNAL_RESOURCES="false",
            **({"PHOENIX_SQL_DATABASE_URL": database_url} if database_url else {}),
        )
        self.api = Api(f"http://127.0.0.1:{port}")
        asking = "from importlib.metadata import version; print(version('arize-phoenix'))"
        self.name = f"Phoenix {_version(['python', '-I', '-c', asking], environment)}"
        super().__init__(["phoenix", "serve"], folder / "phoenix.log", environment, cwd=folder)

    def is_ready(self) -> bool:
        return answers(self.api, "/healthz")

    def publish(self, name: str, text: str) -> str:
        version = {
            "model_provider": "OPENAI",
            "model_name": "stub",
            "template": {"type": "chat", "messages": [{"role": "system", "content": text}]},
            "template_type": "CHAT",
            "template_format": "MUSTACHE",
            "invocation_parameters": {"type": "openai", "openai": {}},
        }
        return str(self.api.call("POST", "/v1/prompts", {"prompt": {"name": name}, "version": version})["data"]["id"])

    def make_live(self, name: str, version_id: str) -> str:
        """The path that then serves it."""
        self.api.call("POST", f"/v1/prompt_versions/{version_id}/tags", {"name": "production"})
        return f"/v1/prompts/{name}/tags/production"


class Promptfoo:
    def __init__(self, installed: Path, folder: Path) -> None:
        self._home = folder / "promptfoo"
        quiet = dict.fromkeys(["PROMPTFOO_DISABLE_TELEMETRY", "PROMPTFOO_DISABLE_UPDATE"], "1")
        self._environment = _environment(installed, self._home, PROMPTFOO_FAILED_TEST_EXIT_CODE="0", **quiet)
        self.name = f"promptfoo {_version(['promptfoo', '--version'], self._environment)}"

    def seconds_to_evaluate(self, model_url: str, cases: int, concurrency: int) -> float:
        """The same two prompts and cases as a `Comparison`, scored and stored. Its start-up is included."""
        tests = [{"vars": {"n": n}, "assert": [{"type": "equals", "value": right_answer(n)}]} for n in range(cases)]
        config = {
            "prompts": [template(CURRENT_SKILL), template(CANDIDATE_SKILL)],
            "providers": [{"id": "openai:chat:stub", "config": {"apiBaseUrl": model_url, "apiKey": "unused"}}],
            "tests": tests,
        }
        (self._home / "config.json").write_text(json.dumps(config))
        options = ["--no-cache", "--no-table", "--no-progress-bar", "--no-share", f"--max-concurrency={concurrency}"]
        started = time.perf_counter()
        done = subprocess.run(
            ["promptfoo", "eval", "--config=config.json", *options],
            env=self._environment,
            cwd=self._home,
            capture_output=True,
            text=True,
        )
        seconds = time.perf_counter() - started
        passes = sum(n % 100 < skill for n in range(cases) for skill in (CURRENT_SKILL, CANDIDATE_SKILL))
        if done.returncode or f" {passes:,} passed" not in done.stdout:
            raise RuntimeError(
                f"promptfoo did not report {passes:,} passes:\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
            )
        return seconds
