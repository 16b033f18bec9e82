"""Where the room listens: one private address of this computer, a port, and their QR code."""

import errno
import os
import re
import socket
from collections.abc import Iterable
from io import BytesIO
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import psutil
import segno

from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import echo, listed

USUAL_PORT = 8052
# The likeliest for a home network first. Some hotspots and home routers use the last.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10")))
# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(br-|veth|virbr|lx[cd]|cni|podman|u?tun|tap|wg|ppp|ipsec|zt|bridge|vnic)"
    r"|docker|vbox|vmnet|vmware|virtual|hyper-v|wsl|loopback|^lo[0-9]*(:|$)"
    r"|vpn|wireguard|wintun|tailscale|zerotier|nordlynx|warp|mullvad",
    re.IGNORECASE,
)
# Windows calls many of those just "Ethernet 2". VirtualBox's is known by its address, and Wi-Fi by its name.
_VIRTUALBOX = IPv4Address("192.168.56.1")
_WIRELESS = re.compile(r"wi-?fi|wl", re.IGNORECASE)
_HOSTNAME = re.compile(r"[a-z0-9]([a-z0-9.-]{0,200}[a-z0-9])?")


class Where(NamedTuple):
    """What the host asked for. The room chooses whatever is None."""

    address: str | None = None
    port: int | None = None
    hostname: str | None = None
    new_code: bool = False


class Interface(NamedTuple):
    name: str
    address: IPv4Address


def interfaces() -> list[Interface]:
    """The network interfaces that are up. The system lists them, so nothing is sent anywhere to find them."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return [
        Interface(name, IPv4Address(one.address))
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in up and one.family == socket.AF_INET
    ]


def private_addresses(found: Iterable[Interface]) -> list[str]:
    """This computer's addresses on a home network. The one that phones most likely reach comes first."""
    ranked = sorted(
        (_is_virtual(name, address), not _WIRELESS.match(name), rank, place, str(address))
        for place, (name, address) in enumerate(found)
        for rank, network in enumerate(_PRIVATE)
        if address in network
    )
    return list(dict.fromkeys(address for *_, address in ranked))


def _is_virtual(name: str, address: IPv4Address) -> bool:
    return bool(_VIRTUAL.search(name)) or address == _VIRTUALBOX


def choose_address(asked: str | None, found: Iterable[Interface]) -> str:
    private = private_addresses(found)
    if asked is None:
        if not private:
            raise Refusal(
                "This computer has no address on a private network.",
                "Join the Wi-Fi that the phones are on, or a phone's hotspot. "
                "To try the room on this computer alone, give the address 127.0.0.1.",
            )
        return private[0]
    hint = f"Give {listed([*private, '127.0.0.1 for this computer alone'], 'or')}."
    try:
        address = IPv4Address("127.0.0.1" if asked == "localhost" else asked)
    except ValueError:
        raise Refusal(f"{echo(asked)} is not an IPv4 address.", hint) from None
    if not (address.is_loopback or str(address) in private):
        raise Refusal(f"{address} is not one of this computer's private addresses.", hint)
    return str(address)


def is_a_visitor(client: str, own: str) -> bool:
    """Whether a request came from another device.

    The host's own browser gets past a firewall, so it says nothing about the phones.
    """
    return client != own or IPv4Address(own).is_loopback


def read_hostname(text: str) -> str:
    if not _HOSTNAME.fullmatch(text.lower()):
        raise Refusal(f"{echo(text)} is not a host name.", "Give the name alone, like laptop.local.")
    return text.lower()


def listen(address: str, asked: int | None, last: int) -> socket.socket:
    """A socket on the port asked for, or else on the last one, so that phones find the room again."""
    ports = [asked] if asked is not None else [last or USUAL_PORT, *range(USUAL_PORT, USUAL_PORT + 10), 0]
    for port in ports:
        # asyncio turns off the delay of small packets only for a socket that names its protocol.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            # Windows frees a port at once, and would read this option as leave to share it.
            if os.name != "nt":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((address, port))
            listener.listen()
        except (OSError, OverflowError) as error:
            listener.close()
            trouble = error
        else:
            return listener
    if getattr(trouble, "errno", None) == errno.EADDRINUSE:
        raise Refusal(f"Another program uses port {port}.", "Give another port, or leave the port out.")
    why = str(getattr(trouble, "strerror", trouble)).lower().rstrip(".")
    raise Refusal(f"Cannot listen on {address}:{port}: {why}.", "Give a port from 1024 to 65535, or none.")


def qr_svg(url: str) -> bytes:
    """The QR code as a picture. Many cameras read a code only dark on light."""
    picture = BytesIO()
    segno.make_qr(url).save(picture, kind="svg", light="#fff", border=3, omitsize=True, xmldecl=False)
    return picture.getvalue()


def qr_squares(url: str) -> list[list[bool]]:
    """The QR code row by row, True for dark, with the light margin that a camera needs."""
    return [[bool(square) for square in row] for row in segno.make_qr(url).matrix_iter(border=4)]
