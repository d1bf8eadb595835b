"""JSON and JSON Lines: a list of objects, one object after another, or an API's answer that wraps such a list."""

import json
import math
import re
from collections.abc import Iterator
from typing import IO, Any

from core.errors import BadInput
from evaluations.importing.source import MAX_VALUE_CHARACTERS, Record, Source
from evaluations.importing.tables import Columns

CHUNK_CHARACTERS = 2**16
NEXT_TOKEN = re.compile(r"[^\s,]")


def records(source: Source, columns: Columns) -> Iterator[Record]:
    with source.text() as text:
        for line, value in Scanner(text).objects():
            wrapper = columns.wrapped(value)
            if wrapper is None:
                yield Record(f"Line {line}", value)
                continue
            for number, member in enumerate(as_list(value[wrapper], wrapper), 1):
                yield as_record(f"Line {line}, entry {number} of {wrapper!r}", member, value)


def as_list(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise BadInput(f"{name!r} is {str(value)[:80]!r}, not a list. If it names another file, import that file.")
    return value


def as_record(place: str, value: Any, document: dict[str, Any]) -> Record:
    if not isinstance(value, dict):
        raise BadInput(f"{place}: {str(value)[:80]!r} is not an object. If it names another file, import that file.")
    return Record(place, value, document=document)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


class Scanner:
    """Decodes one object at a time and counts lines, which streaming JSON parsers do not report."""

    def __init__(self, text: IO[str]) -> None:
        self.text = text
        self.buffer = ""
        self.position = 0
        self.line = 1
        self.decoder = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)

    def objects(self) -> Iterator[tuple[int, dict[str, Any]]]:
        in_list = False
        while token := self._peek():
            if token == "{":
                yield self.line, self._decode()
            elif token == ("]" if in_list else "["):
                in_list = not in_list
                self.position += 1
            else:
                found = self.buffer[self.position : self.position + 40].partition("\n")[0]
                raise BadInput(f"Line {self.line}: expected a JSON object, found {found!r}.")
        if in_list:
            raise BadInput(f"Line {self.line}: the list never ends. The file may have been cut short.")

    def _peek(self) -> str:
        while not (token := NEXT_TOKEN.search(self.buffer, self.position)):
            self._advance(len(self.buffer))
            if not self._read_more():
                return ""
        self._advance(token.start())
        return token[0]

    def _decode(self) -> Any:
        while True:
            try:
                value, end = self.decoder.raw_decode(self.buffer, self.position)
            except json.JSONDecodeError as error:
                line = self.line + self.buffer.count("\n", self.position, error.pos)
                # No JSON token spans lines, so more text cannot mend a fault that has a line end after it.
                if self.buffer.find("\n", error.pos) >= 0 or not self._read_more():
                    noticed = f", noticed on line {line}" if line != self.line else ""
                    raise BadInput(f"Line {self.line}: the object is not valid JSON ({error.msg}{noticed}).") from None
            except ValueError:
                raise BadInput(f"Line {self.line}: a number is NaN, infinite or too long.") from None
            else:
                self._advance(end)
                return value

    def _advance(self, position: int) -> None:
        self.line += self.buffer.count("\n", self.position, position)
        self.position = position

    def _read_more(self) -> bool:
        unread = self.buffer[self.position :]
        if len(unread) > MAX_VALUE_CHARACTERS:
            raise BadInput(
                f"Line {self.line}: one object is longer than {MAX_VALUE_CHARACTERS:,} characters. "
                "Save the records as a plain list, or one to a line."
            )
        more = self.text.read(max(CHUNK_CHARACTERS, len(unread)))
        self.buffer, self.position = unread + more, 0
        return bool(more)
