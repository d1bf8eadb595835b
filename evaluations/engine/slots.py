"""A share of a runner's or provider's concurrency, held across all workers by a lease in the database."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from evaluations.models import Lease
from evaluations.runners.breaker import Breaker
from evaluations.runners.fairness import Claim, fair_shares
from evaluations.runners.gate import Gate
from registry.models import Provider, Runner

Resource = Runner | Provider

LEASE = timedelta(seconds=15)


class Slots:
    def __init__(self, resource: Resource, *, owner: str, holder: str) -> None:
        self.gate, self.breaker = Gate(), Breaker()
        self.was_granted = False
        # Whether someone, this holder or another, has no slot at all.
        self.is_short = False
        self._resource, self._owner, self._holder = resource, owner, holder
        self._leases = Lease.objects.filter(resource=resource.pk)

    def renew(self, wanted: int) -> None:
        """Moves towards a fair share. Slots that others still use are taken only once they have let go."""
        with transaction.atomic():
            row = type(self._resource).objects.filter(pk=self._resource.pk).select_for_update(no_key=True)
            limit, now = row.values_list("concurrency", flat=True).get(), timezone.now()
            leases = list(self._leases.order_by("created_at", "holder"))
            if lapsed := [lease.pk for lease in leases if lease.expires_at < now]:
                self._leases.filter(pk__in=lapsed).delete()
            live = {lease.holder: lease for lease in leases if lease.pk not in lapsed}
            new = Lease(resource=self._resource.pk, holder=self._holder, owner=self._owner)
            mine = live.setdefault(self._holder, new)
            mine.wanted = wanted
            shares = fair_shares(limit, [Claim(lease.holder, lease.owner, lease.wanted) for lease in live.values()])
            free = limit - sum(lease.held for lease in live.values() if lease is not mine)
            size = max(0, min(shares[self._holder], free))
            mine.held, mine.expires_at = max(size, self.gate.in_flight), now + LEASE
            mine.save()
        self.gate.resize(size)
        self.was_granted |= size > 0
        self.is_short = not size or any(lease.wanted and not shares[holder] for holder, lease in live.items())

    def release(self, *, keep_place: bool) -> None:
        mine = self._leases.filter(holder=self._holder)
        if keep_place:
            mine.update(held=0)
        else:
            mine.delete()
