"""A file to import, and the records it is read into."""

import io
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import IO, Any

from msgspec import UNSET, ValidationError

from accounts.scopes import read_path
from core.errors import BadInput, PawlError
from core.shapes import plain
from core.text import load_json

MAX_VALUE_CHARACTERS = 32_000_000
MAX_GROWTH = 20


@dataclass
class Source:
    file: IO[bytes]
    name: str
    encoding: str | None = None
    sheet: str | None = None
    on_record: Callable[[int], None] = lambda count: None
    dry_run: bool = False
    notes: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.size = self.file.seek(0, io.SEEK_END)
        self.allowance = MAX_VALUE_CHARACTERS + MAX_GROWTH * self.size

    def charge(self, size: int) -> None:
        """Aliases, defaults and a workbook's shared strings let a small file stand for any amount of data."""
        self.allowance -= size
        if self.allowance < 0:
            raise BadInput(f"the records come to over {MAX_GROWTH} times the file's size. Save them as JSON Lines.")

    def note(self, message: str, times: int = 1) -> None:
        """Tells the person importing what was left out or assumed, and how often. Once for the file is 0 times."""
        if message in self.notes or len(self.notes) < 100:
            self.notes[message] = self.notes.get(message, 0) + times

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """The file from its start, with every kind of line end read as a newline."""
        self.file.seek(0)
        encoding = self.encoding or json.detect_encoding(self.file.read(4))
        self.file.seek(0)
        try:
            text = io.TextIOWrapper(self.file, encoding)
        except LookupError:
            raise BadInput(f"There is no text encoding named {encoding!r}.") from None
        try:
            yield text
        except UnicodeDecodeError as error:
            nearby = error.object[max(0, error.start - 20) : error.end + 20].decode(errors="replace")
            raise BadInput(
                f"The file is not {encoding} text, near {nearby!r}. "
                "Save it as UTF-8, or name its encoding (such as cp1252)."
            ) from None
        finally:
            if not self.file.closed:
                text.detach()


@dataclass
class Record:
    """A row of a table, whose fields are all text, or an object of a document."""

    place: str
    fields: dict[str, Any]
    in_table: bool = False
    document: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.names = {folded(name): name for name in self.fields}

    def has(self, name: str) -> bool:
        return folded(name) in self.names

    def get(self, *names: str) -> Any:
        """The first of these fields that holds something, else UNSET."""
        for name in names:
            value = self.fields.get(name if name in self.fields else self.names.get(folded(name), name))
            if value is not None and not (self.in_table and not value.strip()):
                return value
        return UNSET

    def data(self, *names: str) -> Any:
        """Like `get`, for a list or an object, which a table holds as JSON."""
        value = self.get(*names)
        try:
            return load_json(value) if self.in_table and value is not UNSET else value
        except BadInput as error:
            raise BadInput(f"in {names[0]!r}: {error.message}") from None

    def segments(self, name: str = "segments") -> Any:
        """The API's list, or `company:acme/role:admin`."""
        value = self.get(name)
        if isinstance(value, str) and not value.lstrip().startswith("["):
            return plain(read_path(step.strip() for step in value.split("/")))
        return self.data(name)

    def flag(self, *names: str) -> bool | None:
        value = self.get(*names)
        if value is UNSET:
            return None
        word = str(value).strip().lower()
        if word not in FLAGS:
            raise BadInput(f"{names[0]} is {value!r}; write yes or no.")
        return FLAGS[word]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Puts the record's place in front of any complaint about it."""
        try:
            yield
        except (PawlError, ValidationError) as error:
            raise BadInput(f"{self.place}: {error}") from None


FLAGS = dict.fromkeys(("yes", "y", "true", "1", "pass"), True) | dict.fromkeys(("no", "n", "false", "0", "fail"), False)


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """`Must pass `, `must_pass` and `mustPass` are one name. promptfoo's leading underscores count."""
    name = "".join(name.split()).casefold()
    return name if name.startswith("__") else name.replace("_", "").replace("-", "")
