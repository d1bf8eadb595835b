"""A proposal's verdict as Markdown, for a job summary or a pull request comment."""

import re

from pawl_client.shapes import Evaluation, Proposal

_HEADLINES = {
    "evaluated": "passed",
    "in-review": "passed, and waits for a reviewer",
    "promoted": "passed, and was promoted",
    "not-better": "did not pass",
    "evaluation-failed": "could not be evaluated",
    "refused": "was refused by the gate",
}


def text(value: str) -> str:
    """Keeps a name or a runner's message from becoming markup, a link or a mention."""
    return re.sub(r"([\\`*_\[\]<>|&~#])", r"\\\1", " ".join(value.split())).replace("@", "@\N{WORD JOINER}")


def _figures(evaluation: Evaluation) -> dict[str, str]:
    figures = {"Test set": text(evaluation.suite_id)}
    if evaluation.cases is not None:
        figures["Cases"] = str(evaluation.cases)
    if (paired := evaluation.paired) and paired.current is not None and paired.delta is not None:
        figures["Current"] = f"{paired.current:.1%}"
        figures["Proposed"] = f"{paired.current + paired.delta:.1%}"
        bounds = (
            ""
            if paired.lower is None or paired.upper is None
            else f" ({100 * paired.lower:+.1f} to {100 * paired.upper:+.1f})"
        )
        figures["Gain in points"] = f"{100 * paired.delta:+.1f}{bounds}"
        figures |= {"Fixed": str(paired.fixed), "Broken": str(paired.broken), "Unknown": str(paired.unknown)}
    if (cost := evaluation.cost) and cost.current_usd is not None and cost.candidate_usd is not None:
        figures["Cost"] = f"${cost.current_usd:.4f} to ${cost.candidate_usd:.4f}"
    return figures


def markdown(proposal: Proposal, link: str, refusal: str = "") -> str:
    headline = _HEADLINES.get(proposal.status, f"is {proposal.status}")
    if proposal.status == "promoted" and not proposal.passed:
        headline = "was promoted, and is no longer live"
    parts = [f"### Pawl: the change to {text(proposal.change.block_id)} {headline}"]
    if evaluation := proposal.evaluation:
        figures = _figures(evaluation)
        rows = (list(figures), ["---"] * len(figures), list(figures.values()))
        parts += [text(evaluation.reason or ""), "\n".join(f"| {' | '.join(row)} |" for row in rows)]
    parts += [text(refusal), f"[Open the proposal]({link})"]
    return "\n\n".join(filter(None, parts))
