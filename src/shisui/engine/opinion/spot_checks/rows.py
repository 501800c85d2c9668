"""A sheet's rows as checks. A sheet may hold several tables, each under its own heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from shisui.engine.opinion.spot_checks.check import Check
from shisui.engine.opinion.spot_checks.columns import Column, column_of, columns_of, is_header, is_second_level
from shisui.engine.opinion.spot_checks.verdicts import is_blank, is_cleared, is_disowned, says_failed, verdict_of
from shisui.engine.tables.sheet import Sheet

MAX_CELL_CHARACTERS = 300
_PARTS = re.compile(r"\s*(?:[║‖丨∥]|\|+|｜+)\s*")
_NEXT_ITEM = re.compile(r"\s*[;；\n]\s*")
_NOTE = re.compile(r"\W*(?:备?注|说明|[合总小]计)")
_OF_CHECKS = re.compile(r"抽[检查样]|检[验测]|监测|合格|[假劣]兽药")
_OF_FARM_INPUTS = re.compile(r"兽药(?!残留)|饲料|渔药|农资")
_FINDINGS = (Column.VERDICT, Column.FAILED_ITEM, Column.COMBINED, Column.RESULT)
_SAMPLE = (Column.SERIAL, Column.PRODUCT, Column.MAKER, Column.SELLER, Column.NUMBER, Column.BATCH)


@dataclass
class _Table:
    header: list[list[str]]
    headings: list[str]  # the nearest first
    rows: list[list[str]] = field(default_factory=list)


def sheet_checks(sheet: Sheet, title: str) -> Iterator[Check]:
    for table in _tables(sheet):
        yield from _Reader(table, title).checks()


def _tables(sheet: Sheet) -> list[_Table]:
    tables: list[_Table] = []
    lines: list[str] = []
    for row in sheet.rows:
        texts = set(row) - {""}
        last = tables[-1] if tables else None
        if last and not last.rows and len(last.header) == 1 and is_second_level(row, last.header[0]):
            last.header.append(row)
        elif is_header(row):
            repeats = last and not lines and row == last.header[0]
            tables.append(_Table([row], last.headings if last and repeats else [*lines[::-1], sheet.name]))
            lines = []
        elif not last or (len(texts) == 1 and row[0]):
            if texts and not _NOTE.match(line := " ".join(dict.fromkeys(filter(None, row)))):
                lines.append(line[:MAX_CELL_CHARACTERS])
        elif texts and not _NOTE.match(row[0]):
            if lines:  # such as 二、合格产品, between rows under one header
                tables.append(last := _Table(last.header, [*lines[::-1], *last.headings[:8]]))
                lines = []
            last.rows.append(row)
    return tables


class _Reader:
    def __init__(self, table: _Table, title: str) -> None:
        self.rows, self.header, self.columns = table.rows, table.header[-1], columns_of(table.header)
        about = " ".join([*table.headings, title])
        self.is_spot_check = any(each in self.columns for each in _FINDINGS) or bool(_OF_CHECKS.search(about))
        self.is_farm = bool(_OF_FARM_INPUTS.search(about) or {"兽药名称", "饲料名称"} & set(self.header))
        self.said = _said(table.headings)
        # A notice of failures attaches the passes too, so its title counts only for a table that gives findings.
        self.titled = says_failed(title) if Column.RESULT in self.columns and not self._has_verdicts() else None
        self.disowned = any(map(is_disowned, table.headings[:1]))

    def checks(self) -> Iterator[Check]:
        if self.is_spot_check:
            for _, rows in groupby(self._samples(), key=lambda pair: pair[0]):
                checks = [self._check(sample, row) for sample, row in rows]
                if checks[0].product and column_of(checks[0].product) is not Column.PRODUCT:
                    yield _as_one(checks)

    def _samples(self) -> Iterator[tuple[dict[Column, str], list[str]]]:
        """A sample's further rows repeat its cells or leave them empty."""
        sample: dict[Column, str] = {}
        for row in self.rows:
            own = {column: self._cell(row, column) for column in _SAMPLE}
            if any(own.values()):
                sample = own
            if sample:
                yield sample, row

    def _check(self, sample: dict[Column, str], row: list[str]) -> Check:
        item, result, limit = self._findings(row)
        note = " ".join(row[place] for place in self.columns.get(Column.NOTE, ()))[:MAX_CELL_CHARACTERS]
        failed = self._failed(row) and not is_cleared(note)
        return Check(
            *(sample[column] for column in _SAMPLE[1:]),
            item=item,
            result=result,
            limit=limit,
            failed=failed,
            category=self._cell(row, Column.CATEGORY),
            disowned=self.disowned or is_disowned(note) or is_disowned(self._cell(row, Column.VERDICT)),
            in_farm_table=self.is_farm,
        )

    def _findings(self, row: list[str]) -> tuple[str, str, str]:
        item = self._cell(row, Column.COMBINED) or self._cell(row, Column.FAILED_ITEM) or self._cell(row, Column.ITEM)
        if not _PARTS.search(item):
            return item, self._cell(row, Column.RESULT), self._cell(row, Column.LIMIT)
        parts = [[*_PARTS.split(each), "", ""] for each in _NEXT_ITEM.split(item) if each]
        items, results, limits = (_joined([each[index] for each in parts]) for index in range(3))
        return items, results, limits

    def _failed(self, row: list[str]) -> bool:
        """The row's own word comes first, then its table's."""
        for place in self.columns.get(Column.VERDICT, ()):
            if (verdict := verdict_of(row[place][:MAX_CELL_CHARACTERS], self.header[place])) is not None:
                return verdict
        result = self._cell(row, Column.RESULT)
        if "合" in result and (verdict := verdict_of(result, "")) is not None:
            return verdict
        for column in (Column.COMBINED, Column.FAILED_ITEM):
            if column in self.columns and self._lists_failures(column):
                item = self._cell(row, column)
                return bool(item) and (bool(_PARTS.search(item)) or verdict_of(item, "") is not False)
        if Column.VERDICT in self.columns and self._cell(row, Column.VERDICT):
            return False  # such as 待复检 or 不判定
        return bool(self.titled if self.said is None else self.said)

    def _lists_failures(self, column: Column) -> bool:
        return column is Column.FAILED_ITEM or bool(says_failed(self.header[self.columns[column][0]]))

    def _has_verdicts(self) -> bool:
        return Column.VERDICT in self.columns

    def _cell(self, row: list[str], column: Column) -> str:
        cells = (row[place] for place in self.columns.get(column, ()))
        return next((cell[:MAX_CELL_CHARACTERS] for cell in cells if not is_blank(cell)), "")


def _said(headings: list[str]) -> bool | None:
    """What the nearest heading to speak of passing or failing says of all the rows."""
    for heading in headings:
        if (verdict := says_failed(heading)) is not None or "合格" in heading:
            return bool(verdict)
    return None


def _as_one(checks: list[Check]) -> Check:
    """A failed sample keeps only the items that it failed."""
    if len(checks) == 1:
        return checks[0]
    kept = [check for check in checks if check.failed] or checks
    items, results, limits = zip(*dict.fromkeys((each.item, each.result, each.limit) for each in kept), strict=True)
    disowned = any(check.disowned for check in checks)
    return replace(kept[0], item=_joined(items), result=_joined(results), limit=_joined(limits), disowned=disowned)


def _joined(texts: "list[str] | tuple[str, ...]") -> str:
    return "；".join(texts)[:MAX_CELL_CHARACTERS] if any(texts) else ""
