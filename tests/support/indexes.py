"""Both back ends of the keyword index, so that one suite holds for each."""

from contextlib import contextmanager
from functools import partial

import pytest

from shisui.engine.index.embedded.index import EmbeddedIndex
from shisui.engine.index.keyword import KeywordIndex
from tests.support.services import own_name, service_url


@contextmanager
def own_cluster(shards="1"):
    """The shared server, under a prefix whose indexes are removed afterwards."""
    from shisui.engine.index.opensearch.cluster import Cluster

    cluster = Cluster(service_url("OPENSEARCH"), prefix=own_name(), shards=shards)
    try:
        yield cluster
    finally:
        for name in cluster.names_starting(""):
            cluster.remove(name)


def in_cluster(cluster, folder):
    from shisui.engine.index.opensearch.index import OpenSearchIndex

    return (OpenSearchIndex if KeywordIndex.exists(folder) else OpenSearchIndex.create)(cluster, folder)


@pytest.fixture(scope="module", params=["embedded", "opensearch"])
def open_index(request):
    """Opens the index of a folder, making it first if need be."""
    if request.param == "embedded":
        yield EmbeddedIndex
    else:
        with own_cluster(shards="2") as cluster:
            yield partial(in_cluster, cluster)


@pytest.fixture
def cluster(settings):
    """Keeps the installation's index in OpenSearch."""
    with own_cluster() as cluster:
        settings.OPENSEARCH_URL, settings.OPENSEARCH_PREFIX = service_url("OPENSEARCH"), cluster.prefix
        yield cluster
