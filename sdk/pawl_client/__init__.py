"""The Python client for Pawl."""

from pawl_client.client import AsyncPawl, Pawl
from pawl_client.errors import PawlError, RenderError, Unavailable, WaitTimeout
from pawl_client.live import Live, Turn
from pawl_client.runner import Answer, Replay, Runner
from pawl_client.shapes import Action, Candidate, Decision, Memory, Proposal, Recall, Run, Source

__all__ = [
    "Action",
    "Answer",
    "AsyncPawl",
    "Candidate",
    "Decision",
    "Live",
    "Memory",
    "Pawl",
    "PawlError",
    "Proposal",
    "Recall",
    "RenderError",
    "Replay",
    "Run",
    "Runner",
    "Source",
    "Turn",
    "Unavailable",
    "WaitTimeout",
]
