"""The connection to OpenSearch. Once it has failed, calls fail at once until a quick probe is answered."""

import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import opensearchpy
from opensearchpy.helpers import BulkIndexError

from shisui.engine.errors import IndexUnavailableError

READ_SECONDS = 8
WRITE_SECONDS = 120
PROBE_SECONDS = 1
REST_SECONDS = 2
_CONNECTIONS = 32
logging.getLogger("opensearch").setLevel(logging.ERROR)  # it would log a traceback for every failed request


class Cluster:
    def __init__(self, url: str, ca_file: str = "", prefix: str = "shisui", shards: str = "1") -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,99}", prefix):
            raise IndexUnavailableError("the prefix of OpenSearch's indexes must be small letters, digits, _ . or -")
        if not (shards.isdecimal() and int(shards)):
            raise IndexUnavailableError("the number of OpenSearch's shards must be a whole number, from 1")
        if not _is_address(url):
            raise IndexUnavailableError("OpenSearch's address must be like https://user:password@host:9200")
        self.prefix, self.shards = prefix, int(shards)
        self._client = opensearchpy.OpenSearch(
            url, ca_certs=ca_file or None, timeout=READ_SECONDS, max_retries=0, pool_maxsize=_CONNECTIONS
        )
        self._failure: tuple[float, str] | None = None

    @contextmanager
    def client(self) -> Iterator[opensearchpy.OpenSearch]:
        """Raises `FileNotFoundError` only if OpenSearch itself says that the index is not there."""
        self._refuse_while_down()
        try:
            yield self._client
        except opensearchpy.ConnectionError as error:
            raise self._down(error) from error
        except opensearchpy.TransportError as error:
            if error.error == "index_not_found_exception":
                raise FileNotFoundError("OpenSearch has no such index") from error
            raise IndexUnavailableError(f"OpenSearch refused: {str(error)[:300]}") from error
        except BulkIndexError as error:
            [first] = error.errors[0].values()
            raise IndexUnavailableError(f"OpenSearch refused a document: {str(first.get('error'))[:300]}") from error
        except opensearchpy.SerializationError as error:
            raise IndexUnavailableError("what answers at OpenSearch's address is not OpenSearch") from error

    def names_starting(self, start: str) -> list[str]:
        """Those of the indexes, less the prefix."""
        with self.client() as client:
            found = client.indices.get_alias(index=f"{self.prefix}-{start}*")
        return [name.removeprefix(f"{self.prefix}-") for name in found]

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError), self.client() as client:
            client.indices.delete(index=f"{self.prefix}-{name}", request_timeout=WRITE_SECONDS)

    def _refuse_while_down(self) -> None:
        if not (failure := self._failure):
            return
        moment, reason = failure
        if time.monotonic() - moment < REST_SECONDS:
            raise IndexUnavailableError(reason)
        self._failure = time.monotonic(), reason  # other threads need not wait for the probe
        try:
            self._client.info(request_timeout=PROBE_SECONDS)
        except opensearchpy.ConnectionError as error:
            raise self._down(error) from error
        except opensearchpy.OpenSearchException:
            pass  # a refusal is an answer too
        self._failure = None

    def _down(self, error: opensearchpy.ConnectionError) -> IndexUnavailableError:
        reason = f"OpenSearch cannot be reached: {error.error}"
        self._failure = time.monotonic(), reason
        return IndexUnavailableError(reason)


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
