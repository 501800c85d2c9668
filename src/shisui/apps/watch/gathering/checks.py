"""The spot checks in a document's stored page and attachments."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

from shisui.apps.catalog.models import Document
from shisui.apps.sources.models import Page
from shisui.engine.opinion.spot_checks.reading import checks_in, is_farm_input
from shisui.engine.text.masking import mask_personal_numbers

MAX_FAILURES = 2000  # kept for one document
_WORDS = ("抽检", "抽查", "抽样", "合格", "不符合", "检出", "检验结果", "检测结果", "假兽药")
_SPEAKS_OF_CHECKS = re.compile("|".join(_WORDS))
_AS_SENT = [word.encode(encoding) for word in _WORDS for encoding in ("utf-8", "gbk")]


class Failure(NamedTuple):
    row: dict[str, Any]  # a check's fields, and the `page` that it was read from
    is_farm_input: bool

    def cells(self, *columns: str) -> list[str]:
        """A maker that has disowned the sample is a victim, and is not named."""
        return [self.row[name] for name in columns if self.row[name] and not (name == "maker" and self.row["disowned"])]

    @property
    def line(self) -> str:
        return " ".join(self.cells("product", "maker", "number", "item", "result"))


def failures_in(document: Document) -> list[Failure]:
    found: dict[str, Failure] = {}  # a notice often gives one table both in its body and as a file
    for page_id, content, title in _tables(document):
        for check in checks_in(content, title):
            if check.failed:
                row = {name: _masked(value) for name, value in asdict(check).items()}
                failure = Failure(row | {"page": page_id}, is_farm_input(check))
                found.setdefault(f"{failure.line} {check.seller} {check.batch}", failure)
    return sorted(found.values(), key=lambda failure: not failure.is_farm_input)[:MAX_FAILURES]


def _tables(document: Document) -> Iterator[tuple[int | None, bytes, str]]:
    """Parsing is slow, so only what speaks of checks is parsed."""
    is_announced = bool(_SPEAKS_OF_CHECKS.search(f"{document.title}\n{document.text}"))
    if document.page_id and (is_announced or not document.text):
        first = Page.objects.get(pk=document.page_id)
        for page in (first, *(first.later_parts.order_by("pk") if is_announced else ())):
            content = page.content
            if is_announced or any(word in content for word in _AS_SENT):
                yield page.pk, content, document.title
    elif is_announced and "\t" in document.text:
        yield None, document.text.encode(), document.title
    for attachment in document.attachments.all() if document.has_attachments else ():
        if is_announced or _SPEAKS_OF_CHECKS.search(f"{attachment.name}\n{attachment.text}"):
            yield attachment.page_id, attachment.page.content, f"{document.title} {attachment.name}"


def _masked(value: object) -> object:
    return mask_personal_numbers(value.replace("\0", "")) if isinstance(value, str) else value
