"""A stand-in for an agent and for an OpenAI-compatible model. A path starts with the delay in milliseconds.

Its instructions read "Skill S. Answer question N", and it is right when N modulo 100 is below S.
"""

import asyncio
import re
import sys
import time
from pathlib import Path
from typing import NamedTuple

import msgspec
from aiohttp import web

from benchmarks.harness.pawl import Api
from benchmarks.harness.processes import Process, answers, free_port

_ASKED = re.compile(r"Skill (\d+)\. Answer question (\d+)")


class Call(NamedTuple):
    """`to` is the agent or the sink. Only a sink's bodies are kept."""

    to: str
    key: str
    at: float
    body: str = ""


def template(skill: int, note: str = "") -> str:
    return f"Skill {skill}. Answer question {{{{ n }}}} for the customer, briefly and politely.{note}"


def right_answer(number: int) -> str:
    return f"The answer to question {number} is {number * 7}."


def reply(instructions: str) -> str:
    skill, number = map(int, _ASKED.findall(instructions)[0])
    return right_answer(number) if number % 100 < skill else "I do not know."


class Stub(Process):
    def __init__(self, folder: Path) -> None:
        port = free_port()
        self._url = f"http://127.0.0.1:{port}"
        self._client = Api(self._url)
        super().__init__([sys.executable, "-m", __name__, port], folder / "stub.log")

    def is_ready(self) -> bool:
        return answers(self._client, "/calls")

    def agent_url(self, delay_ms: int) -> str:
        return f"{self._url}/{delay_ms}/agent"

    def model_url(self, delay_ms: int) -> str:
        return f"{self._url}/{delay_ms}/v1"

    def sink_url(self, name: str, delay_ms: int) -> str:
        """Takes anything that is signed as a webhook."""
        return f"{self._url}/{delay_ms}/sink/{name}"

    def counted_url(self) -> str:
        """Fetching it counts as a call."""
        return f"{self._url}/counted"

    def received(self) -> list[Call]:
        return [Call(*call) for call in self._client.call("GET", "/log")]

    def calls(self) -> int:
        return int(self._client.call("GET", "/calls"))


class _Handlers:
    def __init__(self) -> None:
        self._log: list[Call] = []

    async def log(self, _: web.Request) -> web.Response:
        return web.json_response(self._log)

    async def calls(self, _: web.Request) -> web.Response:
        return web.json_response(len(self._log))

    async def agent(self, request: web.Request) -> web.Response:
        sent = msgspec.json.decode(await request.read())
        self._log.append(Call(sent["agentId"], f"{sent['agentVersion']} {sent['caseId']}", time.time()))
        return await self._answer(request, {"output": reply(sent["instructions"])})

    async def model(self, request: web.Request) -> web.Response:
        sent = msgspec.json.decode(await request.read())
        self._log.append(Call("model", "", time.time()))
        message = {"role": "assistant", "content": reply(sent["messages"][0]["content"])}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        usage = {"prompt_tokens": 30, "completion_tokens": 10, "total_tokens": 40}
        return await self._answer(request, {"model": sent["model"], "choices": [choice], "usage": usage})

    async def counted(self, _: web.Request) -> web.Response:
        self._log.append(Call("counted", "", time.time()))
        return web.json_response({})

    async def sink(self, request: web.Request) -> web.Response:
        key = request.headers.get("idempotency-key") or request.headers["webhook-id"]
        body = await request.text()
        self._log.append(Call(request.match_info["name"], key, time.time(), body))
        return await self._answer(request, {})

    async def _answer(self, request: web.Request, body: object) -> web.Response:
        await asyncio.sleep(int(request.match_info["delay"]) / 1000)
        return web.Response(body=msgspec.json.encode(body), content_type="application/json")


if __name__ == "__main__":
    app, handlers = web.Application(), _Handlers()
    app.router.add_get("/calls", handlers.calls)
    app.router.add_get("/counted", handlers.counted)
    app.router.add_get("/log", handlers.log)
    app.router.add_post("/{delay}/sink/{name}", handlers.sink)
    app.router.add_post("/{delay}/agent", handlers.agent)
    app.router.add_post("/{delay}/v1/chat/completions", handlers.model)
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), access_log=None, backlog=2048, shutdown_timeout=0)
