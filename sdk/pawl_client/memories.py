from collections.abc import Mapping
from typing import Any

from pawl_client.shapes import Candidate, MemoryClass, Recall, Source, TrustClass
from pawl_client.steps import Steps, get, given, path, post


def search_memory(
    namespace_id: str,
    query: str,
    *,
    purpose: str = "answer a request",
    agent_id: str | None = None,
    limit: int | None = None,
    revision: int | None = None,
) -> Steps[Recall]:
    """The released memories nearest in meaning, now or as of an earlier revision."""
    body = given(
        namespaceId=namespace_id, query=query, purpose=purpose, agentId=agent_id, limit=limit, revision=revision
    )
    return (yield from post("/v1/memory/search", body, Recall))


def propose_memory(
    namespace_id: str,
    text: str,
    source: Source,
    *,
    memory_class: MemoryClass = "fact",
    trust_class: TrustClass = "observed",
    stable_key: str | None = None,
    payload: Mapping[str, Any] | None = None,
) -> Steps[Candidate]:
    """Offers a memory. Searches find it only once it has been screened, evaluated, approved and promoted."""
    body = given(
        namespaceId=namespace_id,
        memoryClass=memory_class,
        trustClass=trust_class,
        canonicalText=text,
        payload=dict(payload or {}),
        source=source,
        stableKey=stable_key,
    )
    return (yield from post("/v1/candidates", body, Candidate))


def candidate(candidate_id: str) -> Steps[Candidate]:
    return (yield from get(path("/v1/candidates/{}", candidate_id), Candidate))
