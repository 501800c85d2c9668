import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.engine.opinion.names.finding import names_in
from shisui.engine.opinion.names.firms import firm_key

FIRM = "潍坊市示丰动物药业有限公司"


@pytest.mark.parametrize(
    "before",
    ["", "标称", "执法人员依法对", "青岛市农业农村局查获", "1月5日", "这批药来自", "2.", "在济南销售的", "被告单位"],
)
@pytest.mark.parametrize(
    "firm",
    [
        FIRM,
        "示丰（北京）饲料有限公司",
        "示丰生物科技股份有限公司",
        "河南和丰源牧业有限公司",
        "寿光市示丰养殖专业合作社",
    ],
)
def test_a_firm_begins_where_its_name_does(before, firm):
    assert names_in("", f"{before}{firm}生产的产品不合格。").firms == (firm,)


def test_firms_in_a_row_are_parted_and_short_forms_are_not_repeated():
    text = f"{FIRM}和郑州例禾饲料厂被查。示丰公司表示将整改。"
    assert names_in("", text).firms == (FIRM, "郑州例禾饲料厂")


@pytest.mark.parametrize(
    "text",
    ["潍坊某饲料有限公司", "山东××药业有限公司", "一家大型饲料公司", "该公司", "多家上市公司", "当地养猪场",
     "潍坊一饲料厂", "潍坊市农业农村局", "青岛示丰检测技术有限公司", "山东示丰报业传媒集团", "省兽药监察所",
     "其全资子公司"],
)  # fmt: skip
def test_what_is_no_named_firm_is_left_out(text):
    assert names_in("", f"{text}回应了此事。").firms == ()


def test_spellings_of_one_firm_share_a_key_and_namesakes_do_not():
    spellings = [FIRM, "山东省潍坊示丰动物药业有限责任公司", "濰坊示豐動物藥業公司", " 潍坊 示丰动物药业股份有限公司"]
    assert len(set(map(firm_key, spellings))) == 1
    assert firm_key(FIRM) not in map(firm_key, ["郑州示丰动物药业有限公司", "潍坊市示丰食品有限公司"])


def test_goods_places_and_numbers_are_found():
    names = names_in(
        "寿光市查获假兽药",
        "寿光市查获示丰饲料有限公司的恩诺沙星注射液（兽药字〔2020〕 150012345 20260105批），"
        "检出盐酸克仑特罗。许可证：鲁饲证（2021）07001。",
    )
    assert set(names.products) == {"兽药", "恩诺沙星注射液"}
    assert set(names.substances) == {"恩诺沙星", "克伦特罗"}
    assert names.numbers == ("兽药字(2020)150012345", "鲁饲证(2021)07001")
    assert (names.places, names.region) == (("寿光市",), "370783")


@given(
    st.lists(
        st.sampled_from([*"（）的某和 \n\ud800", "山东", "朝阳", "示丰", "饲料", "有限公司", "集团", "厂", "兽药字"])
    )
)
def test_any_firm_found_stands_in_the_text(parts):
    text = "".join(parts)
    assert all(firm in text and firm_key(firm) for firm in names_in("", text).firms)
