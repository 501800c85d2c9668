"""Where the keyword index is kept: in OpenSearch if the settings name a cluster, or else in the data folder."""

import hashlib
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

from shisui.engine.errors import IndexUnavailableError
from shisui.engine.index.fields import FORMAT

if TYPE_CHECKING:
    from shisui.engine.index.opensearch.cluster import Cluster


def cluster() -> "Cluster | None":
    if not settings.OPENSEARCH_URL:
        return None
    return _connect(
        settings.OPENSEARCH_URL, settings.OPENSEARCH_CA, settings.OPENSEARCH_PREFIX, settings.OPENSEARCH_SHARDS
    )


def name_start() -> str:
    """Of the generations that these settings can use. Any other is stale, or another installation's."""
    if not settings.OPENSEARCH_URL:
        return f"keyword-{FORMAT}-"
    return f"{own_names()}{FORMAT}-"


def own_names() -> str:
    """A copy of the data folder has the same key but another database, and must not touch the original's index."""
    identity = f"{settings.SECRET_KEY} {settings.DATABASES['default']['NAME']}"
    return f"keyword-{hashlib.sha256(identity.encode()).hexdigest()[:12]}-"


@cache
def _connect(url: str, ca_file: str, prefix: str, shards: str) -> "Cluster":
    try:
        from shisui.engine.index.opensearch.cluster import Cluster
    except ModuleNotFoundError as error:
        raise IndexUnavailableError('OpenSearch needs its driver: pip install ".[production]"') from error
    return Cluster(url, ca_file, prefix, shards)
