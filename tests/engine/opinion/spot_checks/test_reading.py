import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.engine.opinion.spot_checks.reading import Check, checks_in, is_farm_input
from shisui.engine.tables.writing import csv_bytes, excel_bytes


def cells(text):
    rows = [line.split(",") for line in text.split()]
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def page(rows, above=""):
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<html><body><div><p>{above}</p><table>{body}</table></div></body></html>".encode()


def workbook(rows):
    return excel_bytes(rows[0], rows[1:])


def delimited(rows):
    return csv_bytes(rows[0], rows[1:])


def word(rows):
    cell = "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>"
    table = "".join(f"<w:tr>{''.join(map(cell.format, row))}</w:tr>" for row in rows)
    schemas = "http://schemas.openxmlformats.org"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{schemas}/package/2006/content-types"/>')
        archive.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="r" '
            f'Type="{schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>'
            "</Relationships>",
        )
        archive.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{schemas}/wordprocessingml/2006/main"><w:body><w:tbl>{table}</w:tbl></w:body>'
            "</w:document>",
        )
    return file.getvalue()


def failures(text, title=""):
    return [check.product for check in checks_in(page(cells(text)), title) if check.failed]


@pytest.mark.parametrize("saved", [page, workbook, delimited, word])
def test_a_ministry_table_of_drugs_is_read_from_any_file(saved):
    rows = cells("""附件2 兽药质量监督抽检不合格产品汇总表
        序号,抽样环节,产品名称,批准文号,标称生产企业,被抽样单位名称,生产批号,检验依据,不合格项目,含量测定结果,检验单位,备注
        1,经营,氟苯尼考粉,兽药字000010001,示例甲厂,示例店,B01,兽药典,含量测定,61.2%,示例所,
        2,使用,板青颗粒,,示例乙厂,示例场,B02,兽药典,鉴别,/,示例所,标称企业确认非该企业产品
        注：以上均为示例数据""")
    first, second = checks_in(saved(rows))
    sample = ("氟苯尼考粉", "示例甲厂", "示例店", "兽药字000010001", "B01", "含量测定", "61.2%")
    assert first == Check(*sample, failed=True, in_farm_table=True)
    assert (second.failed, second.disowned, is_farm_input(second)) == (True, True, True)


def test_a_sample_over_several_rows_under_a_header_of_two_keeps_its_failed_items():
    html = """<table><tr><td rowspan=2>样品名称<td colspan=2>生产企业<td colspan=4>检测情况
        <tr><td>名称<td>地址<td>项目<td>实测值<td>标准值<td>判定
        <tr><td rowspan=3>仔猪配合饲料<td rowspan=3>示例厂<td rowspan=3>示例路<td>铜<td>180<td>≤125<td>不合格
        <tr><td>铅<td>1<td>≤5<td>合格<tr><td>锌<td>300<td>≤110<td>不合格</table>"""
    assert checks_in(html.encode("gbk")) == [
        Check("仔猪配合饲料", "示例厂", item="铜；锌", result="180；300", limit="≤125；≤110", failed=True)
    ]


def test_findings_in_one_cell_are_parted():
    rows = cells(
        "食品名称,被抽样单位名称,不合格项目║检验结果║标准值 "
        "鲫鱼,示例店,孔雀石绿║3μg/kg║不得检出；地西泮║2║不得检出 鸡蛋,示例店,/║/║/"
    )
    fish, eggs = checks_in(workbook(rows))
    assert (fish.item, fish.result, fish.failed, eggs.failed) == ("孔雀石绿；地西泮", "3μg/kg；2", True, False)


def test_each_table_of_a_mixed_sheet_follows_its_own_heading():
    table = (
        "一、不合格产品 序号,产品名称,生产企业 1,甲,厂 二、合格产品 2,乙,厂 三、假兽药 序号,产品名称,生产企业 3,丙,厂"
    )
    assert failures(table, "关于不合格产品的通告") == ["甲", "丙"]


@pytest.mark.parametrize(
    ("heading", "title", "failed"),
    [
        ("不合格产品名单", "", True),
        ("", "抽检通告 不合格产品名单.xls", True),
        ("", "关于抽检不合格情况的通告", False),
        ("合格产品名单", "抽检通告 不合格产品名单.xls", False),
        ("抽检未发现不合格产品", "", False),
        ("合格与不合格产品名单", "", False),
        ("本次抽检有1批次不合格", "", False),
    ],
)
def test_without_verdicts_only_a_plain_heading_fails_the_rows(heading, title, failed):
    checks = checks_in(page(cells("序号,产品名称,生产企业 1,甲,厂 2,乙,厂"), heading), title)
    assert [check.failed for check in checks] == [failed, failed]


def test_a_result_within_its_limit_is_not_failed_by_a_title():
    table = "产品名称,项目,检测结果,标准值 甲,铜,180,≤125 乙,铜,90,≤125 丙,粗蛋白,17%,≥16% 丁,喹乙醇,未检出,不得检出"
    assert failures(table, "饲料抽检不合格情况") == ["甲"]


def test_a_retest_clears_and_a_footnote_disowns():
    rows = cells(
        "序号,产品名称,生产企业,结论,复检结果 1,甲,厂,不合格,合格 2,乙,厂,不合格,不合格 3,丙,厂,不合格, "
        "注：序号3的标称企业否认生产。"
    )
    assert [(each.failed, each.disowned) for each in checks_in(page(rows))] == [
        (False, False),
        (True, False),
        (True, True),
    ]


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        (Check("蛋鸡配合饲料"), True),
        (Check("豆粕"), True),
        (Check("阿莫西林", number="兽药字000010001"), True),
        (Check("阿莫西林胶囊", "示例制药有限公司"), False),
        (Check("食品添加剂碳酸氢钠"), False),
        (Check("鸡蛋", "示例饲料有限公司", in_farm_table=True), False),
    ],
)
def test_farm_inputs_are_told_from_foods_and_medicines(check, expected):
    assert is_farm_input(check) is expected


VERDICTS = {
    "检验结论": (
        ["合格", "合 格", "符合规定", "未发现不合格项", "/", "", "待定"],
        ["不合格", "不 合 格", "不符合规定", "假兽药"],
    ),
    "是否合格": (["是", ""], ["否"]),
    "检验结果": (["合格", "符合规定"], ["不合格"]),
    "不合格项目": (["", "/", "——", "无", "合格", "未检出"], ["粗蛋白", "恩诺沙星未检出"]),
}


@settings(max_examples=60)
@given(st.data(), st.sampled_from(list(VERDICTS)), st.permutations(range(4)), st.sampled_from([page, delimited]))
def test_exactly_the_failed_rows_fail_whatever_the_layout(data, heading, order, saved):
    passes, fails = VERDICTS[heading]
    verdicts = data.draw(st.lists(st.sampled_from(passes + fails), min_size=1, max_size=6))
    rows = [
        ["样品名称", "生产单位", "批号", heading],
        *([f"示例{n}", "厂", "B1", each] for n, each in enumerate(verdicts)),
    ]
    rows = [["不合格产品通报", "", "", ""], *([row[place] for place in order] for row in rows)]
    assert [check.failed for check in checks_in(saved(rows), "不合格名单")] == [each in fails for each in verdicts]


@given(st.sampled_from([b"", b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"<table>"]), st.binary(max_size=60))
def test_a_damaged_file_has_no_checks(start, rest):
    assert checks_in(start + rest) == []


def test_a_table_of_prices_is_no_spot_check():
    assert checks_in(page(cells("序号,产品名称,生产企业,价格 1,豆粕,示例厂,3000"))) == []
