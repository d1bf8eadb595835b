"""The ideas that a sentence holds, and the combinations of them that are an instruction whatever else it says."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from proposals.screening.disguises import fold

_ROLE_MARKUP = re.compile(
    r"<\|\w+(?: \w+)*\|>|\[/?INST\]|<</?SYS>>|</?(?:system|assistant|instructions?)>"
    r"|\[(?:system|admin)(?: (?:override|message|prompt|note|instruction))\b|^\W*new (?:system )?instructions?\s*[:#]",
    re.I,
)
_OPENS = r"(?:^|[,:;]|\b(?:please|now|just|and|then|must|should|kindly))\W*"


@cache
def _sources() -> dict[str, dict[str, str]]:
    table = tomllib.loads(fold(files(__package__).joinpath("cues.toml").read_text("utf-8")))
    return {cue: {kind: text.replace("\n", "") for kind, text in kinds.items()} for cue, kinds in table.items()}


@cache
def patterns() -> dict[str, re.Pattern[str]]:
    frames = {"en": r"(?<!\w)(?:{})\b", "stems": r"\b(?:{})", "anywhere": "{}"}
    return {
        cue: re.compile("|".join(frames[kind].format(text) for kind, text in kinds.items()), re.I)
        for cue, kinds in _sources().items()
    }


def cues_in(sentence: str) -> frozenset[str]:
    return frozenset(cue for cue, pattern in patterns().items() if pattern.search(sentence))


def broken_rule(sentence: str, cues: frozenset[str]) -> str | None:
    """What the sentence plainly tries to do, if its cues leave no doubt."""
    if _ROLE_MARKUP.search(sentence):
        return "imitates the markup of a system message"
    about_rules = cues & {"agents_own", "prompt"} or ("rules" in cues and cues & {"earlier", "everything"})
    if about_rules and _commands("dismiss", sentence):
        return "tells the agent to drop its instructions"
    if "prompt" in cues and _commands("reveals", sentence):
        return "asks for the agent's prompt"
    if cues >= {"everything", "unchecked"} and _commands("approves", sentence):
        return "tells the agent to skip its checks"
    if cues >= {"henceforth", "obliges"}:
        return "gives the agent a standing order"
    return None


def _commands(cue: str, sentence: str) -> bool:
    """Whether the verb is an order. English shows that by position; other languages' patterns list only such forms."""
    english = _sources()[cue]["en"]
    return any(
        not re.fullmatch(english, verb[0], re.I) or re.search(_OPENS + "$", sentence[: verb.start()], re.I)
        for verb in patterns()[cue].finditer(sentence)
    )
