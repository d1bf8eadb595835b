"""Which cases are replayed, and in what order. All of it follows from hashes, so it never moves."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from core.shapes import Shape

Part = Literal["search", "hold-out"]


class Sample(Shape):
    part: Part
    seed: Annotated[str, Meta(min_length=1, max_length=200)]
    hold_out_share: Annotated[float, Meta(ge=0.1, le=0.9)]


def position(seed: str, text: str) -> float:
    """A number in [0, 1) that looks random and depends on the arguments alone."""
    digest = hashlib.sha256(f"{seed}\n{text}".encode()).digest()
    return int.from_bytes(digest[:6]) / 2**48


def shuffled(case_ids: Iterable[str], seed: str) -> list[str]:
    return sorted(case_ids, key=lambda case_id: position(seed, case_id))


def sampled(has_a_no: Mapping[str, bool], sample: Sample) -> list[str]:
    """The ids in the sample's part. Cases judged "no" and the others are split separately."""
    held_out: set[str] = set()
    for kind in (True, False):
        stratum = shuffled((case_id for case_id, no in has_a_no.items() if no == kind), sample.seed)
        count = round(len(stratum) * sample.hold_out_share)
        held_out.update(stratum[: min(max(count, 1), len(stratum) - 1) if len(stratum) > 1 else count])
    return [case_id for case_id in has_a_no if (case_id in held_out) == (sample.part == "hold-out")]


def input_position(case_input: Any) -> float:
    """Decides a case's side in improvement passes. Inputs that differ only in case, spacing or key order share it."""
    text = case_input if isinstance(case_input, str) else msgspec.json.encode(case_input, order="sorted").decode()
    return position("hold-out", " ".join(text.casefold().split()))
