"""Langfuse's prompts, as versions of prompt blocks."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import UNSET

from core.errors import BadInput
from core.text import digest, scrub
from evaluations.importing.chat_logs import role_named
from evaluations.importing.reader import read_records
from evaluations.importing.source import Record, Source
from evaluations.importing.tables import Columns

VARIABLE = re.compile(r"\{\{\s*([A-Za-z_][A-Za-z0-9_]*)\s*\}\}")
# A brace that Liquid would read as the start of a tag, here or together with the variable after it.
OPENING_BRACE = re.compile(r"\{(?=[{%#]|\Z)")


class ChatEntry(msgspec.Struct):
    role: str = ""
    content: str | None = None
    name: str = ""

    def __post_init__(self) -> None:
        self.role = self.role and role_named(self.role)


class Prompt(msgspec.Struct):
    name: str
    prompt: str | list[ChatEntry]
    version: Annotated[int, msgspec.Meta(ge=1, le=10**6)] = 1


def read_prompts(source: Source) -> Iterator[tuple[Record, dict[str, Any]]]:
    """Each prompt in the shape in which the API publishes a block. Version 3 becomes 3.0.0."""
    for record in read_records(source, Columns(("prompt",), ("name", "version"))):
        with record.blamed():
            fields = {name: value for name in Prompt.__struct_fields__ if (value := record.get(name)) is not UNSET}
            if record.get("type") == "chat":
                fields["prompt"] = record.data("prompt")
            prompt = msgspec.convert(fields, Prompt, strict=False)
            content = _as_liquid(_text_of(prompt, source))
        block_id = _block_id(prompt.name)
        if block_id != prompt.name:
            source.note(f"The prompt {prompt.name!r} is the block {block_id!r}", times=0)
        if record.get("config") not in (UNSET, {}, "{}"):
            source.note(f"Left out the config of {prompt.name!r}; put it in a settings block", times=0)
        yield record, {"id": block_id, "version": f"{prompt.version}.0.0", "kind": "prompt", "content": content}


def _block_id(name: str) -> str:
    slug = re.sub(r"[^A-Za-z0-9._-]+", "-", name.replace("/", ".")).strip("-._")
    # Names in other scripts would all come out alike.
    return slug if name.isascii() else f"{slug or 'prompt'}-{digest(scrub(name))[:8]}"


def _text_of(prompt: Prompt, source: Source) -> str:
    if isinstance(prompt.prompt, str):
        return prompt.prompt
    for entry in prompt.prompt:
        if entry.content is None:
            source.note(f"Left out the placeholder {entry.name!r} of {prompt.name!r}", times=0)
        elif entry.role != "system":
            source.note(f"Joined the {entry.role} messages of {prompt.name!r} to its instructions", times=0)
    return "\n\n".join(
        entry.content if entry.role == "system" else f"{entry.role}: {entry.content}"
        for entry in prompt.prompt
        if entry.content is not None
    )


def _as_liquid(text: str) -> dict[str, Any]:
    if "@@@langfusePrompt:" in text:
        raise BadInput("the prompt refers to another one. Export it from Langfuse with its references resolved.")
    pieces = VARIABLE.split(text)
    names = pieces[1::2]
    pieces[0::2] = [OPENING_BRACE.sub('{{ "{" }}', literal) for literal in pieces[0::2]]
    pieces[1::2] = ["{{" + name + "}}" for name in names]
    parameters = [{"name": name, "type": "string"} for name in dict.fromkeys(names)]
    return {"template": "".join(pieces), "parameters": parameters}
