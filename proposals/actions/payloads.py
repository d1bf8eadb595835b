"""What the built-in kinds of action carry."""

from collections import Counter
from typing import Annotated, Any

from msgspec import Meta

from core.errors import BadInput, Invalid
from core.shapes import Name, SnakeShape, matching, parse
from registry.paths import clashing, path_problem
from registry.services.files import Edit

FILE_UPSERT = "app.file_upsert"
SCRIPT_UPSERT = "script.upsert"
MAX_FILES = 200


class NewFile(SnakeShape):
    path: Annotated[str, Meta(min_length=1, max_length=500)]
    content: str


class FileUpsert(SnakeShape):
    files: Annotated[list[NewFile], Meta(min_length=1, max_length=MAX_FILES)]


class ScriptUpsert(SnakeShape):
    name: Name
    language: Annotated[str, matching(r"[A-Za-z0-9][A-Za-z0-9+#._ -]{0,39}")]
    content: str


BUILT_IN: dict[str, type[FileUpsert | ScriptUpsert]] = {FILE_UPSERT: FileUpsert, SCRIPT_UPSERT: ScriptUpsert}


def edits_in(kind: str, payload: Any) -> list[Edit]:
    try:
        read = parse(payload, BUILT_IN[kind])
    except BadInput as error:
        raise BadInput(error.message.replace("`$", "`$.payload")) from error
    if isinstance(read, FileUpsert):
        return [Edit(file.path, file.content) for file in read.files]
    assert isinstance(read, ScriptUpsert)
    return [Edit(read.name, read.content, read.language)]


def check_edits(kind: str, edits: list[Edit]) -> None:
    paths = Counter(edit.path for edit in edits)
    for index, edit in enumerate(edits):
        where = f"/payload/files/{index}/path" if kind == FILE_UPSERT else "/payload/name"
        if problem := path_problem(edit.path):
            raise Invalid(where, problem)
        if paths[edit.path] > 1:
            raise Invalid(where, f"{edit.path} is named twice")
    if both := clashing(set(paths), paths):
        raise Invalid("/payload/files", f"{both[0]} would be both a file and a folder")
