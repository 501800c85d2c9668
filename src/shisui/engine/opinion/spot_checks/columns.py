"""What each column of a spot check holds, going by its heading."""

import re
from enum import Enum
from functools import lru_cache

from shisui.engine.text.folding import fold

_LONGEST_HEADING = 50


class Column(Enum):
    """The first pattern to fit a heading wins."""

    COMBINED = r"项目.*[║‖|/丨∥].*(?:结果|值)"
    NOTE = r"^备注|^说明|确认|异议|复[检验]"
    SERIAL = r"^序号$|^(?:样品|抽样单?|报告)?编号$"
    IGNORED = (
        r"地址|所在|省份|电话|(?:检[验测]|承检|发布|任务)(?:机构|单位)|"
        r"依据|方法|类型|环节|率|批次?数|数量|项目分类|^抽样单位"
    )
    NUMBER = r"文号|许可证|登记证|注册证"
    BATCH = r"批号|生产日期|^批次$"
    FAILED_ITEM = r"不(?:合格|符合(?:标准|规定)*)的?(?:检[验测])?(?:项|指标|原因|参数)|超标(?:项|物)|主要问题"
    LIMIT = r"标准(?:值|规定|要求|指标)|限量|限值|[标明]示值|保证值|判定值|技术要求|^标准$"
    VERDICT = r"结论|判定|是否合格|合格与否|合格情况|评价|抽[检查]结果"
    RESULT = r"结果|实测|[检测][测验出定]值|^含量"
    ITEM = r"项目|^指标|参数"
    SELLER = r"被(?:抽|检|监)|受检|经营(?:单位|企业|者)|销售(?:单位|企业|商)|经销|供[应货]商|抽样(?:地点|场所)"
    MAKER = r"生产(?:企业|单位|厂|商|者)|厂家|制造商|^(?:标[称示])?(?:企业|单位)(?:名称)?$"
    CATEGORY = r"分类|类别|[大细]类|种类"
    PRODUCT = (
        r"(?:产品|样品|食品|商品|药品|兽药|饲料|物料|检品|农药|肥料|通用)(?:通用)?名|^(?:品名|名称|产品|样品|品种)$"
    )


_PATTERNS = [(column, re.compile(column.value)) for column in Column]


@lru_cache(maxsize=4096)
def column_of(heading: str) -> Column | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    folded = "".join(fold(heading).split())
    plain = re.sub(r"\(.*?\)", "", folded)
    return next((column for column, pattern in _PATTERNS if pattern.search(plain)), None)


def is_header(row: list[str], below: list[str] | None) -> bool:
    found = set(map(column_of, row)) - {None, Column.IGNORED}
    return Column.PRODUCT in found and (len(found) > 2 or (below is not None and is_second_level(below, row)))


def is_second_level(row: list[str], header: list[str]) -> bool:
    """Under a merged heading, the next row repeats the others or leaves them empty."""
    product = list(map(column_of, header)).index(Column.PRODUCT)
    if row[product] not in ("", header[product]):
        return False
    own = {cell for cell, above in zip(row, header, strict=True) if cell and cell != above}
    return 2 * sum(column_of(cell) is not None or cell == "名称" for cell in own) >= len(own) > 1


def columns_of(levels: list[list[str]]) -> dict[Column, list[int]]:
    columns: dict[Column, list[int]] = {}
    group = ""
    for place, (upper, lower) in enumerate(zip(levels[0], levels[-1], strict=True)):
        group = upper or (group if lower else "")  # a file may have lost its merging
        if column := _under(group, lower):
            columns.setdefault(column, []).append(place)
    return columns


def _under(group: str, heading: str) -> Column | None:
    whole, part = column_of(group), column_of(heading)
    if whole is Column.FAILED_ITEM and part is Column.ITEM:
        return whole
    if "".join(heading.split()) in ("名称", "单位名称", "企业名称", ""):
        return whole if whole is not Column.CATEGORY and whole is not None else column_of(group + heading) or part
    return part
