"""Which links are printed and shown. Nothing here opens a socket."""

import socket
from types import SimpleNamespace

import pytest

from lsr.room.addresses import NO_NETWORK, ONLY_HERE, Listening


@pytest.fixture
def interfaces(monkeypatch):
    def have(**addresses):
        listed = {
            name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in addresses.items()
        }
        monkeypatch.setattr("psutil.net_if_addrs", lambda: listed)
        monkeypatch.setattr(
            "psutil.net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in listed}
        )

    return have


def test_phones_are_sent_to_the_wifi_and_the_key_stays_on_this_computer(interfaces):
    interfaces(lo="127.0.0.1", docker0="172.17.0.1", down="192.0.2.9", wlan0="192.0.2.5")
    listening = Listening("0.0.0.0", 8501, "")
    assert listening.invitation("http://127.0.0.1:8501")["link"] == "http://192.0.2.5:8501/room"
    assert "http://192.0.2.5:8501/room\n" in listening.greeting("secret")
    assert "http://127.0.0.1:8501/room?key=secret\n" in listening.greeting("secret")


@pytest.mark.parametrize(("host", "warning"), [("127.0.0.1", ONLY_HERE), ("0.0.0.0", NO_NETWORK)])
def test_a_room_that_no_phone_can_reach_says_so(interfaces, host, warning):
    interfaces(lo="127.0.0.1")
    assert warning in Listening(host, 8501, "").greeting("secret")
    assert Listening(host, 8501, "").invitation("http://localhost:8501")["warning"] == warning


def test_behind_a_proxy_phones_go_the_way_that_the_presenter_came():
    invitation = Listening("127.0.0.1", 8502, "/ranking").invitation("http://hall.example:8080")
    assert (invitation["link"], invitation["warning"]) == ("http://hall.example:8080/ranking/room", "")
