from proposals.kinds.base import Change, Kind, kind_of, register

__all__ = ["Change", "Kind", "kind_of", "register"]
