from ipaddress import ip_network

import pytest

from shisui.site.edge.proxies import ProxyMiddleware


@pytest.fixture(autouse=True)
def proxies(settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.0/24")]


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor", "scheme"),
    [
        ("192.0.2.1", "192.0.2.9", "192.0.2.1", "http"),
        ("127.0.0.1", "192.0.2.9", "192.0.2.9", "https"),
        ("::ffff:127.0.0.1", "192.0.2.9:4711", "192.0.2.9", "https"),
        ("127.0.0.1", "10.0.0.7, 192.0.2.8, 192.0.2.9, 10.0.0.2", "192.0.2.9", "https"),
        ("127.0.0.1", "[2001:DB8::1]:4711", "2001:db8::1", "https"),
        ("127.0.0.1", "192.0.2.8, unknown", "127.0.0.1", "https"),
        ("127.0.0.1", "", "127.0.0.1", "https"),
    ],
)
def test_only_a_proxy_is_believed(rf, peer, forwarded, visitor, scheme):
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"})
    assert ProxyMiddleware(lambda seen: (seen.META["REMOTE_ADDR"], seen.scheme))(request) == (visitor, scheme)


@pytest.mark.parametrize(
    ("peer", "forwarded"),
    [("192.0.2.1", "198.51.100.{}"), ("127.0.0.1", "198.51.100.{}, 192.0.2.1"), ("127.0.0.1", "2001:db8::{}")],
)
def test_a_sign_in_lock_holds_one_visitor_whatever_they_claim(db, client, peer, forwarded):
    def guess(peer, forwarded):
        form = {"username": "sample", "password": "wrong"}
        return client.post("/login/", form, REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded}).status_code

    assert [guess(peer, forwarded.format(number)) for number in range(11)][-1] == 429
    assert guess("127.0.0.1", "192.0.2.2") == 200


def test_a_rate_limit_is_for_each_visitor(db, client):
    def register(visitor):
        return client.post("/register/", {"username": ""}, headers={"X-Forwarded-For": visitor}).status_code

    assert [register("192.0.2.1") for _ in range(21)][-1] == 429
    assert register("192.0.2.2") == 200
