"""A table's rows as checks. A row fails only on its own word, or on a heading that speaks for every row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from shisui.engine.opinion.spot_checks import verdicts
from shisui.engine.opinion.spot_checks.check import Check
from shisui.engine.opinion.spot_checks.columns import Column, column_of, columns_of
from shisui.engine.opinion.spot_checks.tables import Table, tables_in
from shisui.engine.tables.sheet import Sheet

MAX_CELL_CHARACTERS = 300
_MOST_NOTES = 50
_PARTS = re.compile(r"\s*(?:[║‖丨∥]|\|+|｜+)\s*")
_NEXT_ITEM = re.compile(r"\s*[;；\n]\s*")
_NAMES_A_LIST = re.compile(r"不合格[^\s，]{0,10}(?:名单|清单|信息|表)\W*(?:\.[a-z]+)?$")
_SERIALS = re.compile(r"序号[为是]?\s*(\d[\d、，,和及]*)")
_OF_CHECKS = re.compile(r"抽[检查样]|检[验测]|监测|合格|[假劣]兽药")
_OF_FARM_INPUTS = re.compile(r"兽药(?!残留)|饲料|渔药|农资")
_FINDINGS = (Column.VERDICT, Column.FAILED_ITEM, Column.COMBINED, Column.RESULT)
_SAMPLE = (Column.SERIAL, Column.PRODUCT, Column.MAKER, Column.SELLER, Column.NUMBER, Column.BATCH)

_Sample = dict[Column, str]


def sheet_checks(sheet: Sheet, title: str) -> Iterator[Check]:
    for table in tables_in(sheet):
        yield from _Reader(table, title).checks()


class _Reader:
    def __init__(self, table: Table, title: str) -> None:
        self.header, self.columns = table.header[-1], columns_of(table.header)
        about = " ".join([*table.headings, title])
        self.is_spot_check = any(each in self.columns for each in _FINDINGS) or bool(_OF_CHECKS.search(about))
        self.is_farm = bool(_OF_FARM_INPUTS.search(about) or {"兽药名称", "饲料名称"} & set(self.header))
        self.all_disowned = verdicts.is_disowned(table.headings[0])
        self.denials = [note for note in table.notes if verdicts.is_disowned(note)][:_MOST_NOTES]
        owned = groupby(self._with_samples(table.rows), itemgetter(0))
        self.samples = [(sample, [row for _, row in rows]) for sample, rows in owned]
        self.all_failed = self._all_failed(table.headings, title)

    def checks(self) -> Iterator[Check]:
        for sample, rows in self.samples if self.is_spot_check else ():
            if sample[Column.PRODUCT] and column_of(sample[Column.PRODUCT]) is not Column.PRODUCT:
                yield _as_one([self._check(sample, row) for row in rows])

    def _with_samples(self, rows: list[list[str]]) -> Iterator[tuple[_Sample, list[str]]]:
        """A sample's further rows repeat its cells or leave them empty."""
        sample: _Sample = {}
        for row in rows:
            own = {column: self._cell(row, column) for column in _SAMPLE}
            if any(own.values()):
                sample = own
            if sample:
                yield sample, row

    def _all_failed(self, headings: list[str], title: str) -> bool:
        """What the nearest heading to speak of passing or failing says of all the rows."""
        if Column.VERDICT in self.columns:
            return False
        # A notice of failures attaches the passes too, so its title counts only for a table that gives findings.
        if Column.RESULT in self.columns or Column.COMBINED in self.columns or _NAMES_A_LIST.search(title):
            headings = [*headings, title]
        for heading in headings:
            if (verdict := verdicts.says_failed(heading)) is not None or "合格" in heading:
                return bool(verdict) and len(self.samples) <= verdicts.most_failures(heading)
        return False

    def _check(self, sample: _Sample, row: list[str]) -> Check:
        item, result, limit = self._findings(row)
        notes = {self.header[place]: row[place][:MAX_CELL_CHARACTERS] for place in self.columns.get(Column.NOTE, ())}
        failed = self._verdict(row)
        if failed is None:
            failed = self.all_failed and not verdicts.is_within(result, limit)
        remarks = [self._cell(row, Column.VERDICT), *notes.values()]
        product, maker, seller, number, batch = (sample[column] for column in _SAMPLE[1:])
        return Check(
            product, maker, seller, number, batch, item, result, limit,
            failed=failed and not any(verdicts.is_cleared(heading + note) for heading, note in notes.items() if note),
            category=self._cell(row, Column.CATEGORY),
            disowned=self.all_disowned or any(map(verdicts.is_disowned, remarks)) or self._is_denied_below(sample),
            in_farm_table=self.is_farm,
        )  # fmt: skip

    def _findings(self, row: list[str]) -> tuple[str, str, str]:
        item = self._cell(row, Column.COMBINED) or self._cell(row, Column.FAILED_ITEM) or self._cell(row, Column.ITEM)
        if not _PARTS.search(item):
            return item, self._cell(row, Column.RESULT), self._cell(row, Column.LIMIT)
        parts = [[*_PARTS.split(each), "", ""] for each in _NEXT_ITEM.split(item) if each]
        items, results, limits = (_joined([each[index] for each in parts]) for index in range(3))
        return items, results, limits

    def _verdict(self, row: list[str]) -> bool | None:
        """What the row says of itself."""
        for place in self.columns.get(Column.VERDICT, ()):
            if (verdict := verdicts.verdict_of(row[place][:MAX_CELL_CHARACTERS], self.header[place])) is not None:
                return verdict
        if re.search("合格|符合|[假劣]兽药", result := "".join(self._cell(row, Column.RESULT).split())):
            return verdicts.verdict_of(result, "")
        for column in (Column.COMBINED, Column.FAILED_ITEM):
            for place in self.columns.get(column, ()):
                if column is Column.FAILED_ITEM or verdicts.says_failed(self.header[place]):
                    item = self._cell(row, column)
                    return bool(item) and not verdicts.is_bare_pass(item)
        return None

    def _is_denied_below(self, sample: _Sample) -> bool:
        maker, serial = sample[Column.MAKER], sample[Column.SERIAL]
        return any(
            (maker and maker in note) or serial in re.findall(r"\d+", " ".join(_SERIALS.findall(note)))
            for note in self.denials
        )

    def _cell(self, row: list[str], column: Column) -> str:
        for place in self.columns.get(column, ()):
            if not verdicts.is_blank(row[place]):
                return row[place][:MAX_CELL_CHARACTERS]
        return ""


def _as_one(checks: list[Check]) -> Check:
    """A failed sample keeps only the items that it failed."""
    if len(checks) == 1:
        return checks[0]
    kept = [check for check in checks if check.failed] or checks
    items, results, limits = zip(*dict.fromkeys((each.item, each.result, each.limit) for each in kept), strict=True)
    disowned = any(check.disowned for check in checks)
    return replace(kept[0], item=_joined(items), result=_joined(results), limit=_joined(limits), disowned=disowned)


def _joined(texts: Sequence[str]) -> str:
    return "；".join(texts)[:MAX_CELL_CHARACTERS] if any(texts) else ""
