"""Turns text into unit vectors with a sentence-transformers model in ONNX form, on this machine."""

from collections.abc import Sequence
from pathlib import Path
from threading import Condition

import numpy as np
from cachetools import cached
from numpy.typing import NDArray

from core.errors import ProviderUnavailable

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 512
_WEIGHTS = "onnx/model_quantized.onnx"

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self, model: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        self.model = model
        tokenizer = Tokenizer.from_file(_fetch(model, "tokenizer.json"))
        tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        # Processes and request threads supply the parallelism; a pool in each would only fight them for the cores.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(_fetch(model, _WEIGHTS), options, ["CPUExecutionProvider"])
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]

    def embed(self, texts: Sequence[str]) -> Vectors:
        # Never a batch: a quantized model scales by the whole batch, so a text's vector would depend on its neighbours.
        return np.array([self.embed_one(text) for text in texts], dtype=np.float32)

    def embed_one(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vectors = self._session.run(None, {name: given[name] for name in self._inputs})[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


@cached({}, condition=Condition())
def load_embedder(model: str = DEFAULT_MODEL) -> Embedder:
    """`model` is a folder, or a Hugging Face repository that is fetched on first use. A failure is not remembered."""
    try:
        return Embedder(model)
    except Exception as error:  # The hub, the tokenizer and the runtime share no narrower base class.
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ProviderUnavailable(f"The embedding model {model} could not be loaded: {cause}") from error


def _fetch(model: str, file: str) -> str:
    if Path(model).is_absolute():
        return str(Path(model, file))
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    if isinstance(path := try_to_load_from_cache(model, file), str):
        return path
    # This fails at once when the hub is out of reach; the download would hold a request through its retries.
    get_hf_file_metadata(hf_hub_url(model, file), timeout=10)
    return hf_hub_download(model, file)
