"""How a limit on concurrent calls is divided between those who want it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)


class Claim(NamedTuple):
    holder: str
    owner: str
    wanted: int


def fair_shares(limit: int, claims: Sequence[Claim]) -> dict[str, int]:
    """Each holder's share: even between owners, then between an owner's holders. Earlier claims get what is odd."""
    by_owner: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for claim in claims:
        by_owner[claim.owner][claim.holder] = claim.wanted
    owners = _divide(limit, {owner: sum(wants.values()) for owner, wants in by_owner.items()})
    return {holder: n for owner, share in owners.items() for holder, n in _divide(share, by_owner[owner]).items()}


def _divide(total: int, wants: Mapping[K, int]) -> dict[K, int]:
    shares = dict.fromkeys(wants, 0)
    while total and (short := [key for key in wants if shares[key] < wants[key]]):
        portion = max(total // len(short), 1)
        for key in short:
            given = min(portion, wants[key] - shares[key], total)
            shares[key] += given
            total -= given
    return shares
