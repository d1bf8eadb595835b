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
        found = NpmSpec(wanted).select(map(Version, versions))
    except (ValueError, AttributeError) as error:
        raise BadInput(f"{wanted!r} is not a version range such as 1.2.0 or ^1.0.0.") from error
    return str(found) if found else None
