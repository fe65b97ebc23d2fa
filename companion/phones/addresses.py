"""This machine's addresses, read from its interfaces. Nothing is contacted."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"docker|^br-|^bridge|^veth|^virbr|vbox|virtual|vmnet|vmware|vethernet|wsl|vpn"
    r"|^u?tun|^tap|^wg|wireguard|tailscale|^zt|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|^en0$", re.IGNORECASE)


class Address(NamedTuple):
    ip: str
    interface: str


def _unlikelihood(address: Address) -> tuple[bool, ...]:
    ip = IPv4Address(address.ip)
    return (
        ip.is_loopback,
        ip.is_link_local,
        bool(_VIRTUAL.search(address.interface)),
        not ip.is_private,
        not _WIRELESS.search(address.interface),
        not address.ip.startswith("192.168."),
    )


def likeliest_first(addresses: Iterable[Address]) -> list[Address]:
    """For a phone on the home Wi-Fi."""
    return sorted(addresses, key=_unlikelihood)


def own_addresses() -> list[Address]:
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return likeliest_first(found) or [Address(LOOPBACK, "this computer")]


def usual_host() -> str:
    """Never an address that the internet could reach, unless the table chooses it."""
    likely = (each.ip for each in own_addresses() if IPv4Address(each.ip).is_private)
    return next(likely, LOOPBACK)
