"""An MCP server over standard input and output. Its tools search and propose; none decides."""

import contextlib
import sys
from collections.abc import Awaitable
from typing import Any, Literal

import msgspec

try:
    from mcp.server import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import ToolAnnotations
except ModuleNotFoundError as missing:
    raise SystemExit("pawl-mcp needs the client's mcp extra: pip install './sdk[mcp]'") from missing

from pawl_client.client import AsyncPawl
from pawl_client.errors import PawlError, WaitTimeout
from pawl_client.shapes import MemoryClass, Source, SourceType

INSTRUCTIONS = (
    "Pawl controls changes to this agent's prompt, settings, memory and files. You can search memory and propose. "
    "Nothing you propose takes effect until Pawl releases it, so read its fate with get_status."
)
LONGEST_WAIT = 50
_READS = ToolAnnotations(read_only_hint=True)
_PROPOSES = ToolAnnotations(read_only_hint=False, destructive_hint=False)


async def _result(work: Awaitable[object]) -> dict[str, Any]:
    try:
        return dict(msgspec.to_builtins(await work))
    except PawlError as error:
        raise ToolError(str(error)) from error


def build_server(pawl: AsyncPawl) -> MCPServer:
    server = MCPServer("pawl", instructions=INSTRUCTIONS, log_level="WARNING")

    @server.tool(annotations=_READS)
    async def search_memory(
        namespace_id: str, query: str, purpose: str, agent_id: str | None = None, limit: int = 10
    ) -> dict[str, Any]:
        """Find released memories by meaning. `purpose` says why you ask, and is kept on record."""
        return await _result(pawl.search_memory(namespace_id, query, purpose=purpose, agent_id=agent_id, limit=limit))

    @server.tool(annotations=_PROPOSES)
    async def propose_memory(
        namespace_id: str,
        text: str,
        source_content: str,
        source_type: SourceType = "message",
        source_uri: str | None = None,
        memory_class: MemoryClass = "fact",
        stable_key: str | None = None,
    ) -> dict[str, Any]:
        """Propose one self-contained statement to remember. Quote where you learned it in `source_content`.

        To replace a memory, give its `stable_key`.
        """
        source = Source.of(source_content, source_type, uri=source_uri)
        # What a model relays is unverified, whatever it says of its source.
        return await _result(
            pawl.propose_memory(
                namespace_id, text, source, memory_class=memory_class, trust_class="untrusted", stable_key=stable_key
            )
        )

    @server.tool(annotations=_READS)
    async def get_configuration(
        agent_id: str, project_id: str | None = None, segments: dict[str, str] | None = None
    ) -> dict[str, Any]:
        """Read the prompt template and the settings, by block id, that serve a scope now."""
        return await _result(pawl.live(agent_id, project_id=project_id, segments=segments))

    @server.tool(annotations=_PROPOSES)
    async def propose_change(
        agent_id: str,
        hypothesis: str,
        template: str | None = None,
        values: dict[str, Any] | None = None,
        block_id: str | None = None,
        suite_id: str | None = None,
        project_id: str | None = None,
        segments: dict[str, str] | None = None,
    ) -> dict[str, Any]:
        """Propose a whole new prompt `template`, or all the `values` of a settings block.

        With `suite_id`, Pawl starts comparing it with the current version on that test set.
        """
        content = values if template is None else template
        if content is None or None not in (template, values):
            raise ToolError("Give either template or values.")
        proposal = await _result(
            pawl.propose(
                agent_id, content, hypothesis=hypothesis, block_id=block_id, project_id=project_id, segments=segments
            )
        )
        if suite_id and proposal["status"] in {"draft", "evaluation-failed"}:
            return await _result(pawl.evaluate(proposal["id"], suite_id))
        return proposal

    @server.tool(annotations=_PROPOSES)
    async def request_review(proposal_id: str, reason: str | None = None) -> dict[str, Any]:
        """Ask a person to release a change whose status is `evaluated`."""
        return await _result(pawl.request_review(proposal_id, reason=reason))

    @server.tool(annotations=_PROPOSES)
    async def propose_action(
        kind: str, payload: dict[str, Any], reasoning: str, app_id: str | None = None, task_id: str | None = None
    ) -> dict[str, Any]:
        """Ask a person to approve an action.

        `app.file_upsert` takes {files: [{path, content}]} and an `app_id`; `script.upsert` takes
        {name, language, content}. Pawl applies these once approved. The operator may have defined other kinds.
        """
        return await _result(pawl.propose_action(kind, payload, reasoning=reasoning, app_id=app_id, task_id=task_id))

    @server.tool(annotations=_READS)
    async def get_status(kind: Literal["change", "memory", "action"], id: str, wait_seconds: int = 0) -> dict[str, Any]:
        """Read what became of something you proposed, with the verdict, findings or reviewer's note.

        `wait_seconds` (at most 50) first waits for a change's verdict or an action's decision.
        """
        return await _result(_status(pawl, kind, id, min(wait_seconds, LONGEST_WAIT)))

    return server


async def _status(pawl: AsyncPawl, kind: str, id: str, wait: int) -> object:
    if kind == "action":
        with contextlib.suppress(WaitTimeout):
            return await pawl.wait_for_decision(id, timeout=wait)
        return await pawl.decision(id)
    if kind == "change":
        with contextlib.suppress(WaitTimeout):
            await pawl.wait_for_verdict(id, timeout=wait)
    status = msgspec.to_builtins(await (pawl.proposal(id) if kind == "change" else pawl.candidate(id)))
    try:
        return {**status, "decision": await pawl.decision(id)}
    except PawlError as error:
        # It has no decision until it has asked for one.
        if error.status != 404:
            raise
        return status


def main() -> None:
    try:
        build_server(AsyncPawl()).run()
    except PawlError as error:
        sys.exit(f"pawl-mcp: {error}")


if __name__ == "__main__":
    main()
