from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")


def batched(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    """As `itertools.batched`, which needs Python 3.12."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
