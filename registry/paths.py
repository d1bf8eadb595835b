"""Paths that stay inside an app on any system that its files are written to."""

import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath
from urllib.parse import unquote


def path_problem(path: str) -> str:
    """Why the path cannot be used; empty when it can."""
    # Also as a web server or a file system may read it.
    for form in (path, unicodedata.normalize("NFKC", unquote(path))):
        if not form.isprintable():
            return "a path may not hold control or invisible characters"
        if form.startswith(("/", "~")) or "\\" in form or ":" in form:
            return "a path is relative to the app, with `/` between its parts and no `\\` or `:`"
        for part in form.split("/"):
            if not part.strip(". "):
                return "no part of a path may be empty, `.` or `..`"
            if part.rstrip(". ").lower() == ".git":
                return "a path may not lead into `.git`"
    return ""


def folders_of(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents}


def clashing(paths: set[str], others: Iterable[str]) -> list[str]:
    """Those of `others` that would make one name both a file and a folder."""
    folders = folders_of(paths)
    return sorted(other for other in others if other in folders or paths & folders_of([other]))
