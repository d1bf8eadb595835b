"""The time of one search, with HTTP, the query's embedding and the receipt, beside mem0's in the same run.

python -m benchmarks.search_speed [--sizes 10000 100000] [--mem0 ENVIRONMENT] [--cache FOLDER]
"""

import argparse
import http.client
import json
import os
import random
import subprocess
import time
from pathlib import Path

import numpy as np

from benchmarks.harness.isolation import loopback_only
from benchmarks.harness.pawl import Pawl, Tenant
from benchmarks.harness.report import heading, row, scratch_folder
from benchmarks.memories.corpus import embedded, namespace_of
from memory.retrieval.embedder import Vectors

SEARCHES, PEER_SEARCHES = 300, 30
WHO = ["Ana", "Bo", "Chen", "Dara", "Eli", "Femi", "Gus", "Hana", "Ivo", "Jun", "Kai", "Lena", "Mo", "Noor", "Omar"]
DID = ["ordered", "returned", "asked about", "complained about", "recommended", "lost", "paid for", "cancelled"]
WHAT = ["a kettle", "hiking boots", "the annual plan", "a gift card", "a desk lamp", "two tickets", "a router"]
WHERE = ["Oslo", "Lima", "Accra", "Kyoto", "Leeds", "Porto", "Quito", "Perth", "Pune", "Turin"]


def sentences(count: int, form: str) -> list[str]:
    chance = random.Random(form)
    return [form.format(*map(chance.choice, (WHO, DID, WHAT, WHERE)), n) for n in range(count)]


def time_pawl(pawl: Pawl, tenant: Tenant, namespace: str, queries: list[str]) -> list[float]:
    """With the standard library's client, which adds the least time of its own."""
    connection, seconds = http.client.HTTPConnection("127.0.0.1", pawl.port), []
    headers = {"authorization": f"Bearer {tenant.agent.token}", "content-type": "application/json"}
    for query in queries:
        body = json.dumps({"namespaceId": namespace, "agentId": "helper", "query": query, "purpose": "benchmark"})
        started = time.perf_counter()
        connection.request("POST", "/v1/memory/search", body.encode(), headers)
        answer = json.load(connection.getresponse())
        seconds.append(time.perf_counter() - started)
        if len(answer.get("memories", ())) != 10:
            raise RuntimeError(f"The search failed: {answer}")
    return seconds


def time_mem0(installed: Path, texts: list[str], queries: list[str], vectors: Vectors) -> list[float]:
    with scratch_folder() as folder:
        (folder / "texts.json").write_text(json.dumps({"texts": texts, "queries": queries}))
        np.save(folder / "vectors.npy", np.vstack([vectors, embedded(queries, None)]))
        script = Path(__file__).parent / "memories" / "mem0_peer.py"
        command = [*loopback_only(), str(installed / "bin" / "python"), "-I", str(script), str(folder)]
        done = subprocess.run(command, env={"PATH": os.defpath, "HOME": str(folder)}, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr[-2000:])
    return list(json.loads(done.stdout.splitlines()[-1]))


def report(size: int, name: str, seconds: list[float]) -> None:
    times = (np.median(seconds[1:]), np.percentile(seconds[1:], 95), seconds[0])
    row(f"{size:,}", name, *(f"{1000 * value:,.1f}" for value in times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000])
    parser.add_argument("--mem0", type=Path, help="a virtual environment with mem0ai installed")
    parser.add_argument("--cache", type=Path, help="a folder that keeps embeddings between runs")
    parser.add_argument("--database-url", default="", help="an empty PostgreSQL database; SQLite without it")
    given = parser.parse_args()
    queries = sentences(SEARCHES, "Has {} {} {} in {} in the last {} days?")
    heading("memories", "system", "median ms", "95th percentile ms", "first search ms")
    with scratch_folder() as folder, (pawl := Pawl(folder, DATABASE_URL=given.database_url)).server():
        tenant = pawl.tenant()
        agent = {"id": "helper", "version": "1.0.0", "name": "Helper", "instructions": "Help."}
        tenant.admin.call("POST", "/v1/agents", agent)
        for size in given.sizes:
            texts = sentences(size, "{} {} {} at the shop in {}, under ticket {}.")
            vectors = embedded(texts, given.cache)
            report(size, "Pawl", time_pawl(pawl, tenant, namespace_of(pawl, tenant, texts, vectors), queries))
            if given.mem0:
                report(size, "mem0", time_mem0(given.mem0.absolute(), texts, queries[:PEER_SEARCHES], vectors))


if __name__ == "__main__":
    main()
