"""Version numbers."""

from collections.abc import Iterable

from semantic_version import NpmSpec, Version

from core.errors import BadInput


def is_newer(version: str, than: str) -> bool:
    return bool(Version(version) > Version(than))


def next_patch(version: str) -> str:
    return str(Version(version).next_patch())


def highest_in(wanted: str, versions: Iterable[str]) -> str | None:
    """The highest version within an npm-style range."""
    try:
        allowed = NpmSpec(wanted)
    except (ValueError, AttributeError) as error:
        raise BadInput(f"{wanted!r} is not a version range such as 1.2.0 or ^1.0.0.") from error
    # Parsing is the slow part, and the answer is nearly always among the first few.
    falling = sorted(versions, key=lambda version: tuple(map(int, version.split("."))), reverse=True)
    return next((version for version in falling if Version(version) in allowed), None)
