"""The words and abbreviations by which headings name quantities."""

import re
import unicodedata
from functools import cache

from shisui.engine.text.folding import fold_characters

_HEAT = r"temperatures?|temperatur|temp|tempc|tmp|tem|te?(?=[\d ]*$)|t(?= [cf]$)|温(?![室棚泉控])"
_WET = r"humidity|humid|humi|hum|rh|relhum|湿度"
_SOIL = r"soil|substrate|土壤|基质"
_CONDUCTIVITY = r"conductivity|cond|ec|电导"
_AMMONIA = r"nh3|ammonia|氨"
_SULPHIDE = r"h2 ?s|hydrogen sul(?:ph|f)ide|硫化氢"
_ACIDITY = r"p ?h|酸碱"


def _both(first: str, second: str) -> str:
    return rf"(?:{first}).*(?<![a-z])(?:{second})|(?:{second})(?![a-z]).*(?:{first})"


# The first line that matches decides, and the unit chooses among its quantities. A line with none is a look-alike.
_RULES = (
    (r"alarm|status|state|switch|on|off|time|hours|duration|t ?m[xn]|[报告]警|状态|开关|时[间长数]", ""),
    (r"raw|adc|counts?|sd|std|stdev|set ?point|target|offset|threshold|limit|原始|设定|目标|阈值|上限|下限|标准差", ""),
    (r"(?:温度?|湿度?|压)差(?<!水汽压差)|温湿|积温|体温|绝对湿度|thi|abs(?:olute)? hum\w*|wind run|long ?wave", ""),
    (r"voltage|volts?|batt?v|bv|vbatt?|batt|电压", "voltage"),
    (_both(r"cpu|panel|logger|board|chip|battery|ice|body|wet bulb|p(?= temp)|主板|设备|电池|机箱|湿球", _HEAT), ""),
    (r"ptemp|设备温度|主板温度|电池温度|机箱温度|湿球温度", ""),
    (r"dew ?(?:point|pt)|td|露点", "dew_point"),
    (r"vpd|vapou?r pressure deficit|水汽压差|饱和差", "vapour_deficit"),
    (r"vap(?:ou?r)? pres\w*|水汽压", ""),
    (_both(_SOIL, _HEAT) + r"|s ?temp|t ?soil|soiltemp|地温|土温", "soil_temperature"),
    (_both(_SOIL, _WET + "|moisture|moist|water|水分|含水") + r"|vwc|swc|swat|soilmoisture|墒情|土湿", "soil_moisture"),
    (_both(_SOIL, _CONDUCTIVITY) + "|^sec$", "soil_conductivity"),
    (_both(_SOIL, _ACIDITY), "soil_ph"),
    (_both(_SOIL, "nitrogen|n|氮") + "|速效氮|碱解氮", "soil_nitrogen"),
    (_both(_SOIL, "phosphorus|p|磷") + "|速效磷|有效磷", "soil_phosphorus"),
    (_both(_SOIL, "potassium|k|钾") + "|速效钾", "soil_potassium"),
    (_both("leaf|叶", _HEAT), "leaf_temperature"),
    (_both("leaf|叶", _WET + "|moisture|wetness"), "leaf_wetness"),
    (_both("water|pond|水", _HEAT) + r"|w ?temp|t ?water|watertemp|^wt$|^tw$", "water_temperature"),
    (_both("air|ambient|room|空气|环境|[室舍棚][内外]?", _HEAT) + r"|t ?air|airtemp|^ta$|气温", "air_temperature"),
    (r"nh[34] ?n|nh4|tan|ammoni(?:a|um) n(?:itrogen)?|ammonium|氨氮|铵", "ammonia_nitrogen"),
    (_AMMONIA, "ammonia ammonia_nitrogen"),
    (_SULPHIDE, "hydrogen_sulphide sulphide"),
    (r"sul(?:ph|f)ide|硫化物", "sulphide"),
    (r"so2|sul(?:ph|f)ur dioxide|二氧化硫", "sulphur_dioxide"),
    (r"co2|carbon dioxide|二氧化碳", "carbon_dioxide"),
    (r"co|carbon monoxide|一氧化碳", "carbon_monoxide"),
    (r"ch4|methane|甲烷", "methane"),
    (r"pm ?2 ?5|细颗粒物", "pm25"),
    (r"pm ?10(?!\d)|可吸入颗粒物", "pm10"),
    (r"dust|tsp|粉尘|总悬浮颗粒物", "dust"),
    (r"cod(?:cr|mn)?|oxygen demand|化学需氧量", "oxygen_demand"),
    (_both("do|oxygen|氧", "sat|saturation|饱和"), "oxygen_saturation"),
    (r"o?do|dissolved ?(?:oxygen|o2)|溶解?氧", "dissolved_oxygen oxygen_saturation"),
    (r"no2 n|nitrite|亚硝", "nitrite"),
    (r"no3|nitrate|硝酸盐|硝态?氮", "nitrate"),
    (r"^tn$|total nitrogen|总氮", "total_nitrogen"),
    (r"^tp$|total phosphorus|总磷", "total_phosphorus"),
    (_ACIDITY, "ph"),
    (r"salinity|sal|盐度", "salinity"),
    (_CONDUCTIVITY, "conductivity"),
    (r"turbidity|turb|浊度", "turbidity"),
    (r"orp|redox|氧化还原", "redox"),
    (r"water ?(?:level|lvl|depth)|水位|液位|水深", "water_level"),
    (r"par|ppfd?|photosynthetic|光合有效|光量子", "par"),
    (r"solar|sol rad|radiation|irradiance|slr ?k? ?w|ghi|辐射|辐照", "solar_radiation par"),
    (r"light|lux|illuminance|illumination|illum|光照|照度|光强", "light par solar_radiation"),
    (r"wind ?dir(?:ection)?|wd(?! speed)|wdir|风向", "wind_direction"),
    (r"(?:wind|wd) ?(?:speed|spd)|air ?speed|gust|ws|wspd|风速", "wind_speed"),
    (r"rain(?:fall)?|precip(?:itation)?|prcp|雨量|降[雨水]", "rainfall"),
    (r"evap(?:oration|otranspiration)?|e ?to|et0|蒸[发散]", "evaporation"),
    (r"(?:static|negative|differential) pressure|负压|静压", "static_pressure"),
    (r"(?:air|atm\w*|baro\w*) ?pres\w*|^pres(?:s|sure)?$|baro|bp|气压", "air_pressure"),
    (r"noise|噪[声音]", "noise"),
    (_WET, "humidity"),
    (_HEAT, "air_temperature"),
)
_AT_SITES = {
    ("pond", _HEAT): "water_temperature",
    ("pond", _AMMONIA): "ammonia_nitrogen ammonia",
    ("pond", _SULPHIDE): "sulphide hydrogen_sulphide",
    ("field", _ACIDITY): "soil_ph",
    ("field", _CONDUCTIVITY): "soil_conductivity",
}
_STATISTICS = re.compile(r"\b(?:avg|average|mean|max|min|smp|tot|value|val)\b|平均|最[高低大小]")
_BOOKKEEPING = re.compile(
    r"(?:^| )(?:id|uid|sn|s n|serial(?: no| number)?|imei|iccid|qc|qa|flag|quality(?<!air quality)|crc|checksum)[ \d]*$"
    r"|^(?:no|n0|q|rn|rec|record|recno|row|index|idx|seq|sequence|jul|doy|version|addr|address|(?:device|dev|msg)id)$"
    r"|^(?:rec|record|row|scan|line|seq|site|station|stn|device|sensor) (?:no|nbr|num|number)$|^(?:qc|qa|unnamed)\b"
    r"|(?:序号|编号|序列号|流水号|记录号|行号|站号|设备号|编码|地址|质控码?|质量码|标志位?|校验码?)[ \d]*$"
)


def quantities_named(heading: str, site_kind: str) -> list[str]:
    """The likeliest first."""
    words = " ".join(_STATISTICS.sub(" ", words_of(heading)).split())
    for pattern, keys in _RULES:
        if _whole_words(pattern).search(words):
            return _AT_SITES.get((site_kind, pattern), keys).split()
    return []


def is_bookkeeping(heading: str) -> bool:
    return heading in ("#", "№") or bool(_BOOKKEEPING.search(words_of(heading)))


def words_of(heading: str) -> str:
    """`air temp 2` for AirTemp_2. Chinese is set apart from Latin letters, so that both have edges."""
    text = unicodedata.normalize("NFKC", heading)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\d)(?=pp[mb])|(?<=^AirT)(?=[CF])", " ", text)
    text = text.lower() if text.isascii() else fold_characters(text)
    return " ".join(re.findall(r"[a-z\d]+|[\u4e00-\u9fff]+", text))


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])")
