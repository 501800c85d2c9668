"""What only a cluster can get wrong. The other tests here run against it too."""

import random
import ssl
import subprocess
import threading
from base64 import b64encode
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from shisui.engine.errors import IndexUnavailableError
from shisui.engine.index.embedded.index import EmbeddedIndex
from shisui.engine.index.opensearch.cluster import Cluster
from shisui.engine.index.query import parse_query
from shisui.engine.index.records import Entry
from shisui.engine.lexicon.loading import built_in
from tests.support.indexes import in_cluster, own_cluster

NAMES = [entry.name for entry in built_in().entries if not entry.name.isascii()][:400]


def query(typed):
    return parse_query(typed, built_in())


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    choose = random.Random(1).choices
    entries = [Entry(n, "".join(choose(NAMES, k=2)), "，".join(choose(NAMES, k=30)), [], n) for n in range(899)]
    entries.append(Entry(899, "", "".join(NAMES[:130]), []))
    with own_cluster(shards="3") as cluster:
        indexes = EmbeddedIndex(tmp_path_factory.mktemp("here")), in_cluster(cluster, tmp_path_factory.mktemp("there"))
        for index in indexes:
            index.replace([], entries)
        yield indexes


@pytest.mark.parametrize("typed", ["玉米", "苞米和小麦怎么种", "米", "".join(NAMES[100:108])])
def test_several_shards_count_and_score_as_the_embedded_index_does(both, typed):
    here, there = (index.search(query(typed), [], 10) for index in both)
    assert there.total == here.total > 0
    assert there.scores == pytest.approx(here.scores, rel=0.05)
    assert len({index.snapshot().word_frequency(typed[:2]) for index in both}) == 1


@pytest.mark.parametrize("between", ["", " "])
def test_the_longest_query_keeps_within_the_limit_on_clauses(both, between):
    asked = query(between.join(NAMES))
    assert [index.search(asked, [], 1).ids for index in both] == [[899], [899]]
    assert both[1].search(asked, [["nothing"]], 10).total == 0  # near matches are looked for too
    assert both[1].search(replace(asked, every_word=True), [], 10).total <= 1
    assert both[1].aliases_in(asked.runs, []) == {}


def test_deep_results_and_long_lists_are_allowed(both):
    assert len(both[1].search(query(""), [], 20_000).ids) == 900
    assert both[1].search(query(""), [list(map(str, range(70_000)))], 10).total == 0


def test_statistics_take_one_request_and_are_kept(both, monkeypatch):
    index, asked = both[1], []
    index.replace([], [])
    client = index._cluster._client
    ask = client.mtermvectors
    monkeypatch.setattr(client, "mtermvectors", lambda **request: asked.append(request) or ask(**request))
    for _ in range(2):
        assert index.search(query(f"西红柿和ph值 {NAMES[0]} 大斑病怎么防治"), [], 10).ids
    assert len(asked) == 1


def test_a_write_does_not_bring_a_deleted_index_back_empty(tmp_path):
    with own_cluster() as cluster:
        index = in_cluster(cluster, tmp_path)
        cluster.remove(tmp_path.name)
        with pytest.raises(FileNotFoundError):
            index.replace([2], [Entry(1, "玉米", "", [])])
        assert cluster.names_starting("") == []


@pytest.mark.parametrize(
    "wrong", [{"url": "host:9200"}, {"url": "http://a:secret@host:port"}, {"prefix": "A*"}, {"shards": "0"}]
)
def test_a_wrong_setting_is_named_without_its_password(wrong):
    with pytest.raises(IndexUnavailableError, match="must be") as raised:
        Cluster(**{"url": "http://127.0.0.1:9"} | wrong)
    assert "secret" not in str(raised.value)


class Guard(BaseHTTPRequestHandler):
    def do_GET(self):
        is_known = self.headers["Authorization"] == f"Basic {b64encode(b'shisui:p@ss:word').decode()}"
        self.send_response(200 if is_known else 401)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"{}")


def test_the_password_is_sent_only_to_a_server_that_the_authority_vouches_for(tmp_path):
    ca, key = str(tmp_path / "ca.pem"), str(tmp_path / "key.pem")
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *options.split(), "-out", ca, "-keyout", key], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(ca, key)
    with HTTPServer(("127.0.0.1", 0), Guard) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"https://shisui:p%40ss%3Aword@127.0.0.1:{server.server_port}"
        assert Cluster(url, ca).names_starting("") == []
        for cluster, reason in (
            (Cluster(url), "CERTIFICATE_VERIFY_FAILED"),
            (Cluster(url, ca + ".missing"), "No such file"),
            (Cluster(url.replace("word", ""), ca), "401"),
        ):
            with pytest.raises(IndexUnavailableError, match=reason) as raised:
                cluster.names_starting("")
            assert "p%40ss" not in str(raised.value)
        server.shutdown()
