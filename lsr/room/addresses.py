"""Where phones find the room, worked out from this computer's own interfaces with no outside request."""

import ipaddress
import socket
from dataclasses import dataclass
from typing import TypedDict
from urllib.parse import urlsplit

import psutil
import segno

_EVERYWHERE = ("", "0.0.0.0", "::")
# Containers, virtual machines and VPNs have addresses that no phone can reach.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vmware",
    "virtualbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
)
ONLY_HERE = "Only this computer can reach the room. For phones, start it again with --server.address=0.0.0.0"
NO_NETWORK = "This computer is on no network, so no phone can reach the room. Join the Wi-Fi, or a hotspot."


class Invitation(TypedDict):
    """`code` is the QR code of the `link`, as an image's address."""

    link: str
    code: str
    warning: str


def _is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def network_addresses() -> list[str]:
    """The likeliest first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.casefold().startswith(_VIRTUAL), ipaddress.ip_address(each.address).is_link_local, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET and not _is_loopback(each.address)
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]


@dataclass(frozen=True)
class Listening:
    """Where the server listens. `base` is its sub-path, such as "/ranking", or empty."""

    host: str
    port: int
    base: str
    scheme: str = "http"

    def _link(self, host: str) -> str:
        return f"{self.scheme}://{f'[{host}]' if ':' in host else host}:{self.port}{self.base}/room"

    def for_phones(self) -> tuple[list[str], str]:
        """The room's links, the likeliest first, and why no phone can open them, if so."""
        if self.host not in _EVERYWHERE:
            return [self._link(self.host)], ONLY_HERE if _is_loopback(self.host) else ""
        links = [self._link(host) for host in network_addresses()]
        return links or [self._link("127.0.0.1")], "" if links else NO_NETWORK

    def invitation(self, origin: str) -> Invitation:
        """A presenter who came by a name or a proxy that others can reach sends the phones the same way."""
        (link, *_), warning = self.for_phones()
        if not _is_loopback(urlsplit(origin).hostname or "localhost"):
            link, warning = f"{origin}{self.base}/room", ""
        code = segno.make_qr(link).svg_data_uri(light="white", border=3, omitsize=True)
        return Invitation(link=link, code=code, warning=warning)

    def greeting(self, key: str) -> str:
        (link, *others), warning = self.for_phones()
        own = self._link("127.0.0.1" if self.host in _EVERYWHERE else self.host)
        lines = [f"The room:       {link}", f"The presenter:  {own}?key={key}", ""]
        lines.append("Open the presenter's link on the projector's computer, and keep it to yourself.")
        lines.append(
            warning or "Phones must be on the same network as this computer. Try one before the class."
        )
        if others:
            lines.append(
                f"This computer also has {', '.join(others)}. To use one, give it as --server.address."
            )
        return "\n".join(["", *(f"  {line}" for line in lines), ""])
