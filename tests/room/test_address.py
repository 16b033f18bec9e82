"""Choosing an address, from made-up interfaces. Only the loopback address is ever bound."""

import socket
from ipaddress import IPv4Address
from types import SimpleNamespace

import pytest

from michigan_cli.game.errors import Refusal
from michigan_cli.room import address
from michigan_cli.room.address import Interface, choose_address, is_a_visitor, listen, read_hostname
from michigan_cli.room.server import what_to_check
from tests.support.phones import LOOPBACK


def listed(**addresses):
    return [Interface(name, IPv4Address(text)) for name, text in addresses.items()]


LAPTOP = listed(lo=LOOPBACK, docker0="172.17.0.1", eth0="203.0.113.9", tun0="10.8.0.2", wlan0="192.168.1.20")


@pytest.mark.parametrize(
    ("found", "chosen"),
    [
        (LAPTOP, "192.168.1.20"),
        (listed(vboxnet0="192.168.56.1", en0="10.0.0.7"), "10.0.0.7"),
        (listed(**{"Hyper-V Virtual Ethernet": "192.168.9.1", "Wi-Fi": "172.20.10.2"}), "172.20.10.2"),
        (listed(eth0="10.1.1.1", wlan0="192.168.0.3"), "192.168.0.3"),
        (listed(tailscale0="100.101.1.1", wlan0="100.64.3.9"), "100.64.3.9"),
        (listed(lo="10.255.255.254", eth0="172.28.1.5"), "172.28.1.5"),
        (listed(docker0="172.17.0.1"), "172.17.0.1"),
        # Windows' own names
        (listed(**{"Ethernet 2": "192.168.56.1", "Wi-Fi": "192.168.1.20"}), "192.168.1.20"),
        (listed(**{"Ethernet 2": "192.168.56.1", "Ethernet 3": "10.0.0.7"}), "10.0.0.7"),
        (listed(**{"Ethernet 2": "10.64.3.9", "Wi-Fi": "172.20.10.2"}), "172.20.10.2"),
        (listed(**{"Ethernet 2": "10.64.3.9", "WLAN": "172.20.10.2"}), "172.20.10.2"),
        (listed(NordLynx="10.5.0.2", Ethernet="172.20.10.2"), "172.20.10.2"),
        (listed(CloudflareWARP="172.16.0.2", Ethernet="172.20.10.2"), "172.20.10.2"),
        (listed(**{"ZeroTier One [8056c2e21c]": "192.168.192.4", "Ethernet": "10.0.0.7"}), "10.0.0.7"),
        (listed(Mullvad="10.64.0.2", vnic0="10.211.55.2", en0="172.20.10.2"), "172.20.10.2"),
    ],
)
def test_the_address_is_the_private_one_that_phones_most_likely_reach(found, chosen):
    assert choose_address(None, found) == chosen


def test_with_no_private_address_the_room_stays_shut():
    with pytest.raises(Refusal, match="no address on a private network"):
        choose_address(None, listed(lo=LOOPBACK, eth0="203.0.113.9", eth1="169.254.3.3"))


@pytest.mark.parametrize("asked", ["0.0.0.0", "203.0.113.9", "192.168.1.99", "::", "laptop", ""])
def test_only_a_private_address_of_this_computer_can_be_asked_for(asked):
    with pytest.raises(Refusal) as refusal:
        choose_address(asked, LAPTOP)
    assert refusal.value.hint.startswith("Give 192.168.1.20, ")


def test_an_address_that_is_asked_for_is_taken():
    asked = ("10.8.0.2", LOOPBACK, "localhost")
    assert [choose_address(each, LAPTOP) for each in asked] == ["10.8.0.2", LOOPBACK, LOOPBACK]


def test_the_interfaces_are_those_that_the_system_lists_as_up(monkeypatch):
    six = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
    own, unplugged = (SimpleNamespace(family=socket.AF_INET, address=f"192.168.1.{n}") for n in (20, 9))
    monkeypatch.setattr("psutil.net_if_addrs", lambda: {"eth0": [unplugged], "wlan0": [six, own]})
    stats = {"eth0": SimpleNamespace(isup=False), "wlan0": SimpleNamespace(isup=True)}
    monkeypatch.setattr("psutil.net_if_stats", lambda: stats)
    assert address.interfaces() == listed(wlan0="192.168.1.20")


def test_a_host_name_is_a_name_alone():
    assert read_hostname("Den.local") == "den.local"
    with pytest.raises(Refusal, match="not a host name"):
        read_hostname("http://den.local/")


def test_a_busy_port_is_refused_if_it_was_asked_for_and_else_passed_over():
    with listen(LOOPBACK, 0, 0) as other:
        busy = other.getsockname()[1]
        with pytest.raises(Refusal, match=f"Another program uses port {busy}"):
            listen(LOOPBACK, busy, 0)
        with listen(LOOPBACK, None, busy) as listener:
            assert listener.getsockname()[1] != busy
            assert listener.proto == socket.IPPROTO_TCP
    with listen(LOOPBACK, None, busy) as listener:
        assert listener.getsockname() == (LOOPBACK, busy)


def test_the_hosts_own_browser_is_no_sign_that_phones_get_through():
    assert not is_a_visitor("192.168.1.20", "192.168.1.20")
    assert is_a_visitor("192.168.1.31", "192.168.1.20")


def test_the_advice_names_the_other_addresses():
    advice = what_to_check("192.168.1.20", ["192.168.1.20", "10.8.0.2"])
    assert advice.endswith("can also serve at 10.8.0.2, with --address.")
