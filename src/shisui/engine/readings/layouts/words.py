"""What headings and cells look like. The patterns that are plain text serve Polars too."""

import re


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


UNIT = (
    r"(?:[°º˚]\s?[CF]?|℃|℉|摄氏度|度|deg(?:rees?)?[ _]?[CF]?|[CFK]|%\s?(?:RH|vol|sat)?|％|‰|RH"
    r"|pp[mbt]v?|[hkM]?Pa|mbar|bar|psi"
    r"|mmHg|inHg|k?lu?x|[mck]?m|in|ft|m?V|Volts?|m?A|k?Wh?|Hz|dBm?|NTU|FNU|PSU|pH|mph|knots|k?g|m?L|m³|级|毫米|米"
    r"|[a-zµμ]{1,5}[23²³]?(?:\s?/\s?[a-z㎡][a-z^.]{0,4}[23²³]?){1,2})"
)
NO_VALUE = (
    r"(?i)^(?:[-—–_/\\*?.\s]*|[+-]?(?:nan|inf(?:inity)?)|n\.?/?a\.?|n\.?d\.?|null|none|nil|missing|no ?data|mm?|\\n"
    r"|#n/a|无|空|缺|缺测|缺失|无数据)$"
)

UNIT_CELL = _any(rf"[(\[（]?\s*{UNIT}\s*[)\]）]?|#?yr|mo|dy|hr|mn")
UNIT_IN_HEADING = _any(rf"[(\[（]\s*({UNIT})\s*[)\]）]|(?:,\s|单位[:：]\s?|\s(?=[°℃%]))({UNIT})(?:$|\s)|^(°[CF])\s")
TIME = _any(
    r"time|date|stamp|epoch|unix|zeit|datum|fecha|时间|時間|日期|时刻|时次"
    r"|(?:^|[\W_])(?:ts|tm|dt|utc)$|^(?-i:t)$|(?:^|[_@]|ed)at$"
)
QUANTITY_NAME = _any(
    r"(?:^|[.@_ ])(?:param(?:eter)?|variable|metric|field|measurement|tag|key|item|quantity|factor|channel|sensor.?type"
    r"|observed.?property|characteristic)(?:[ _.]?@?(?:name|id|code|href))?$|^@?(?:name|type)$"
    r"|(?:参数|指标|因子|要素|项目|变量|属性|通道|监测项|传感器类型|数据类型)(?:名称?|编[号码]|代码|标识符?)?$|^(?:名称|类型)$"
)
_DEVICE = (
    r"(?:device|dev|sensor|station|stn|site|node|point|probe|logger|location|loc|house|pond|plot|entity|host"
    r"|feature.?of.?interest|设备|传感器|站点?|测点|点位|节点|采集点|探头|终端|位置|大?棚|温室|[鸡猪牛羊栋]?舍"
    r"|[鱼池]?塘|池|地块)"
)
DEVICE_NAME = _any(  # but not Dew Point or 电池
    rf"(?:^(?:所属|监测|采集)?|[.@]){_DEVICE}$|^(?:imei|mac|mn|messstelle)$"
    rf"|{_DEVICE}[ _.]?@?(?:name|id|no|code|sn|eui|number|href|名称?|编?号|编码|地址)$"
)
VALUE = _any(
    r"(?:^|[.@_])(?:(?:data|result|measured?)[ _]?)?(?:value|val|result|reading)$"
    r"|^(?:[监检]测|测量|采集|参数|数据?|当前|实时)?值$|^读数$"
)
UNIT_NAME = _any(r"(?:^|[.@_ ])(?:units?|uom)(?:[ _.]?@?(?:code|name))?$|^(?:计量|数据)?单位$")
STATE = _any(r"status|state|flag|qual|qc|remark|note|comment|alarm|状态|备注|报警|质量|标记")
COUNTER = _any(r"^(?:#|.*[._ @]id|id|@?no\.?|rec(?:ord|nbr|num)?|index|seq|row|table|scan no|序号|编号|记录号|行号)$")
SUMMARY = _any(
    r"#|(?:合计|总计|小计|平均|均值|最[大小高低]|统计)|(?:total|sum|average|avg|mean|max(?:imum)?|min(?:imum)?)\b"
)
DEPTH = _any(r"depth|height|layer|深度|高度|土层")
