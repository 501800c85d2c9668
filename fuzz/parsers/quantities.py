import math

from shisui.engine.text.quantities import find_units, parse_amount, parse_unit, per_kilogram

SEEDS = [
    "￥1,280.00",
    "2.2～3.1元/500克",
    "每斤3元左右",
    "约1.234,5 万元/吨↑",
    "单位：美元/半kg",
    "3e2块钱一只",
    "元/0.5千克",
]


def check(text):
    amount = parse_amount(text)
    if amount:
        assert all(0 <= number < math.inf for number in (amount.value, amount.upper or 0))
    for unit in filter(None, [amount and amount.unit, parse_unit(text), *find_units(text)]):
        assert parse_unit(unit) == unit
        factor = per_kilogram(unit)
        assert factor is None or 0 < factor < math.inf
