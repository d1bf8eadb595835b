"""Times mem0's search. Runs in an environment of its own that has mem0ai, and imports nothing from Pawl.

It reads {"texts", "queries", "vectors"} from a folder, and prints each search's seconds as JSON. Every embedding is
handed over ready-made, so mem0 is charged for no model, no HTTP and no receipt.
"""

import json
import os
import sys
import time
import uuid
from pathlib import Path
from typing import Any

import numpy as np


def main(folder: Path) -> None:
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(folder), HF_HUB_OFFLINE="1", OPENAI_API_KEY="unused")
    from mem0 import Memory  # type: ignore[import-not-found]

    given = json.loads((folder / "texts.json").read_text())
    texts, queries, vectors = given["texts"], given["queries"], np.load(folder / "vectors.npy")
    store = {"embedding_model_dims": vectors.shape[1], "path": str(folder / "qdrant")}
    memory = Memory.from_config({"vector_store": {"provider": "qdrant", "config": store}})
    embedded = dict(zip(queries, vectors[len(texts) :].tolist(), strict=True))

    def embed(text: str, *_: Any) -> list[float]:
        return embedded[text]  # type: ignore[no-any-return]

    memory.embedding_model.embed = embed
    # Loading is not what is timed, and one commit per memory would take minutes.
    client = memory.vector_store.client._client
    for collection in client.collections.values():
        collection.storage = None
    payloads = [{"data": text, "text_lemmatized": text, "user_id": "u"} for text in texts]
    memory.vector_store.insert(vectors[: len(texts)].tolist(), payloads, [str(uuid.uuid4()) for _ in texts])
    seconds = []
    for query in queries:
        start = time.perf_counter()
        found = memory.search(query.strip(), filters={"user_id": "u"}, top_k=10)
        seconds.append(time.perf_counter() - start)
        assert found["results"]
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
