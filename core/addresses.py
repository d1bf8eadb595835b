"""Which addresses an outbound call may reach."""

import ipaddress
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from core.errors import BadInput

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Blocked(BadInput):
    code = "outbound-blocked"


class AddressPolicy:
    """Allows global addresses, and the hosts and networks that the operator listed."""

    def __init__(self, allow: Iterable[str]) -> None:
        self._hosts = {entry.strip().lower() for entry in allow}
        self._networks = []
        for entry in self._hosts:
            with suppress(ValueError):
                self._networks.append(ipaddress.ip_network(entry, strict=False))

    def allows(self, host: str, address: str) -> bool:
        ip = ipaddress.ip_address(address)
        if isinstance(ip, ipaddress.IPv6Address):
            # These forms carry an IPv4 address, and that is where the packets end up.
            ip = ip.ipv4_mapped or ip.sixtofour or (ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip)
        if host.lower() in self._hosts or any(ip in network for network in self._networks):
            return True
        return ip.is_global and not (ip.is_multicast or ip.is_reserved or getattr(ip, "is_site_local", False))

    def check_url(self, url: str) -> None:
        """Refuses what can be told without a lookup. A name is checked again on each connection."""
        try:
            parts = urlsplit(url)
            host, _ = parts.hostname, parts.port
        except ValueError as error:
            raise Blocked(f"This URL cannot be read: {error}.") from error
        if parts.scheme not in ("http", "https") or not host or not url.isprintable():
            raise Blocked("The URL must start with http:// or https:// and name a host.")
        if parts.username is not None:
            raise Blocked("The URL may not hold a user name or password.")
        # HTTP clients connect to such hosts without asking the resolver.
        if ":" in host or host.replace(".", "").isdigit():
            try:
                allowed = self.allows(host, host)
            except ValueError as error:
                raise Blocked(f"{host} is not an IP address in its usual form.") from error
            if not allowed:
                raise blocked(host)


def blocked(host: str) -> Blocked:
    return Blocked(f"{host} is not a public address. An operator can allow it with PAWL_OUTBOUND_ALLOW={host}.")
