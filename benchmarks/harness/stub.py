"""A stand-in for an agent and for an OpenAI-compatible model. A path starts with the delay in milliseconds.

Its instructions read "Skill S. Answer question N", and it is right when N modulo 100 is below S.
"""

import asyncio
import re
import sys
from pathlib import Path

import msgspec
from aiohttp import web

from benchmarks.harness.pawl import Api
from benchmarks.harness.processes import Process, answers, free_port

_ASKED = re.compile(r"Skill (\d+)\. Answer question (\d+)")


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

    def calls(self) -> int:
        return int(self._client.call("GET", "/calls"))


class _Handlers:
    count = 0

    async def calls(self, _: web.Request) -> web.Response:
        return web.json_response(self.count)

    async def agent(self, request: web.Request) -> web.Response:
        sent = msgspec.json.decode(await request.read())
        return await self._answer(request, {"output": reply(sent["instructions"])})

    async def model(self, request: web.Request) -> web.Response:
        sent = msgspec.json.decode(await request.read())
        message = {"role": "assistant", "content": reply(sent["messages"][0]["content"])}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        usage = {"prompt_tokens": 30, "completion_tokens": 10, "total_tokens": 40}
        return await self._answer(request, {"model": sent["model"], "choices": [choice], "usage": usage})

    async def _answer(self, request: web.Request, body: object) -> web.Response:
        self.count += 1
        await asyncio.sleep(int(request.match_info["delay"]) / 1000)
        return web.Response(body=msgspec.json.encode(body), content_type="application/json")


if __name__ == "__main__":
    app, handlers = web.Application(), _Handlers()
    app.router.add_get("/calls", handlers.calls)
    app.router.add_post("/{delay}/agent", handlers.agent)
    app.router.add_post("/{delay}/v1/chat/completions", handlers.model)
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), access_log=None, backlog=2048, shutdown_timeout=0)
