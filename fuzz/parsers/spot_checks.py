from shisui.engine.opinion.spot_checks.check import is_farm_input
from shisui.engine.opinion.spot_checks.reading import checks_in

SEEDS = [
    "兽药抽检不合格产品\n序号,产品名称,标称生产企业,批号,不合格项目,检验结果,标准规定,备注\n"
    "1,阿莫西林可溶性粉,示例兽药有限公司,20260101,含量,45.0%,90.0%～110.0%,企业确认非该企业产品\n"
    "2,同上,〃,/,性状,不符合规定,,\n",
    "<table><tr><td>样品名称<td>被抽样单位<td>生产单位<td>不合格项目║检验结果║标准值<td>判定"
    "<tr><td rowspan=2>猪配合饲料<td>示例店<td>示例饲料厂<td>铜║300mg/kg║≤125<td>不合格"
    "<tr><td>示例店<td>/<td><td>合格</table>",
]


def check(text):
    for sample in checks_in(text.encode(), "饲料抽检结果"):
        is_farm_input(sample)
        assert sample.product or sample.maker
        assert all(b"\0" not in field.encode() for field in vars(sample).values() if isinstance(field, str))
