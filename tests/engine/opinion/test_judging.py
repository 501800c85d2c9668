"""Every text here is a made-up sample."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shisui.engine.opinion.assessment import Kind, Stance
from shisui.engine.opinion.judging import assess

FILLER = "当地今年雨水充沛，道路也已修通。" * 40

INCIDENTS = [
    ("示例县查获一批假兽药", "执法人员在一门店查获假兽药120盒。", Kind.FAKE, 2),
    ("", "专项整治中，执法人员查获无批准文号的假兽药30箱。", Kind.FAKE, 2),
    ("三批次饲料不合格", "省厅通报，示例公司生产的猪配合饲料粗蛋白不达标。", Kind.SUBSTANDARD, 1),
    ("", "养殖户反映，使用示例牌劣质饲料后，两千只鸡死亡。经检测，该批饲料不合格。", Kind.SUBSTANDARD, 3),
    ("养殖户给肉羊喂瘦肉精获刑", "法院判处其有期徒刑两年。", Kind.BANNED, 3),
    ("", "被告人违反国家规定，在饲料中添加盐酸克伦特罗，被判处有期徒刑一年。", Kind.PENALTY, 3),
    ("", "示例超市销售的鲫鱼检出孔雀石绿，标准规定为不得检出。", Kind.BANNED, 3),
    ("食品抽检通告", FILLER + "示例商行销售的鸡蛋，氟苯尼考不符合食品安全国家标准。", Kind.RESIDUE, 2),
    ("", "示例商行销售的牛蛙，恩诺沙星残留量超标。该店已被立案。", Kind.RESIDUE, 2),
    ("示例公司召回两批猪用疫苗", "该公司称疫苗效价偏低。", Kind.RECALL, 2),
    ("一门店无证经营兽药被罚", "当事人被罚款三万元。", Kind.PENALTY, 1),
    ("经销商哄抬豆粕价格被立案", "市场监管局通报了这起案件。", Kind.GOUGING, 1),
    ("商品猪冒充种猪出售", "多名养殖户向记者投诉，买到的种猪系假冒，系谱也是伪造的。", Kind.FAKE, 2),
    ("", "示例市通报，一批鸡蛋检出三聚氰胺，来源是饲料。", Kind.BANNED, 3),
    ("示例縣查獲一批假獸藥", "執法人員在門店查獲假獸藥，當事人已被罰款。", Kind.FAKE, 2),
    ("", "衛生局抽驗發現，示例商行的石斑魚驗出孔雀綠，已下架。", Kind.BANNED, 3),
    ("网传饲料掺假，官方：属实", "经查，示例公司在鱼粉中掺假，已被立案。", Kind.FAKE, 2),
    ("示例公司饲料抽检不合格", "省厅通报其两批饲料不合格。该公司否认产品有问题。", Kind.SUBSTANDARD, 1),
    ("第三期兽药抽检情况", "本期抽检兽药产品1200批，合格1180批，不合格20批。", Kind.SUBSTANDARD, 1),
]
OTHERS = [
    ("我县守护肉品安全", "近日，执法人员抽检瘦肉精。某屠宰场自检瘦肉精。记者看到瘦肉精检测台账。" * 3, Stance.ROUTINE),
    ("男子盗窃饲料被抓获", "警方通报，男子搬走饲料20袋，被刑事拘留。", Stance.UNRELATED),
    ("液相色谱法测定鸡蛋中氟苯尼考残留", "加标的鸡蛋均检出氟苯尼考。", Stance.UNRELATED),
    ("豆粕价格小幅上涨", "本周饲料企业采购积极。", Stance.ROUTINE),
    ("我县开展兽药专项整治", "行动将严厉打击制售假劣兽药行为。严禁使用瘦肉精，一经发现，立案查处。", Stance.ROUTINE),
    ("", "如果饲料中检出瘦肉精，将依法吊销许可证。", Stance.ROUTINE),
    ("农资打假成效明显", "今年以来，全省累计出动执法人员3万人次，查获假劣兽药饲料12吨。", Stance.ROUTINE),
    ("如何辨别假兽药", "假兽药包装粗糙。劣质兽药常有结块。过期兽药颜色发暗。", Stance.ROUTINE),
    ("夏季养猪", "饲料霉变后猪只采食下降。发霉饲料引起中毒。变质饲料导致腹泻。", Stance.ROUTINE),
    ("鱼病用药", "水霉病用孔雀石绿浸泡十分钟。每周使用孔雀石绿一次。", Stance.ROUTINE),
    ("", "瘦肉精是一类药物的俗称，长期食用含有瘦肉精的肉有害健康。", Stance.ROUTINE),
    ("示例饲料股份有限公司被罚", "证监局对其罚款五十万元。", Stance.ROUTINE),
    ("示例集团发布新品", "该集团多年前曾因瘦肉精事件受到处罚。", Stance.ROUTINE),
    ("猪肉检出瘦肉精？官方辟谣", "网传某市场猪肉检出瘦肉精。经核实，该消息不实。", Stance.DENIAL),
    ("", "近日，网传示例镇螃蟹检出避孕药。记者调查后确认这是谣言。", Stance.DENIAL),
    ("黃鱔餵避孕藥？專家闢謠", "專家表示，黃鱔餵避孕藥的說法是謠言。", Stance.DENIAL),
    ("我市生猪未检出瘦肉精", "外地猪肉被曝含瘦肉精后，我市抽检了300份样品。", Stance.ALL_CLEAR),
    ("", "本次抽检饲料80批次，全部合格。", Stance.ALL_CLEAR),
    ("", "本次抽检饲料80批次，不合格0批次。", Stance.ALL_CLEAR),
    ("", "抽检的水产品中，孔雀石绿、氯霉素均未检出。", Stance.ALL_CLEAR),
    ("", "本次檢查沒有發現假劣獸藥。", Stance.ALL_CLEAR),
    ("药店销售假药被罚", "该店销售的降压药品为假冒产品。", Stance.OUT_OF_SCOPE),
    ("两批糕点不合格", "食品添加剂山梨酸超标。", Stance.OUT_OF_SCOPE),
    ("药企召回氯霉素滴眼液", "该药品抽检不合格。", Stance.OUT_OF_SCOPE),
    ("", "辣椒酱中检出苏丹红。", Stance.UNRELATED),
    ("", "一名运动员因检出瘦肉精被禁赛。", Stance.UNRELATED),
    ("示例县查获假种子", "执法人员查获假种子两吨。", Stance.UNRELATED),
    ("", "", Stance.UNRELATED),
]


@pytest.mark.parametrize(("title", "text", "kind", "severity"), INCIDENTS, ids=range(len(INCIDENTS)))
def test_an_incident_has_its_kind_severity_and_sentences_as_written(title, text, kind, severity):
    found = assess(title, text)
    assert (found.stance, found.opinion, found.severity) == (Stance.INCIDENT, "incident", severity)
    assert kind in found.kinds
    assert found.score >= 0.5
    assert found.sentences
    assert all(sentence in title or sentence in text for sentence in found.sentences)


@pytest.mark.parametrize(("title", "text", "stance"), OTHERS, ids=range(len(OTHERS)))
def test_other_news_is_no_incident(title, text, stance):
    found = assess(title, text)
    assert (found.stance, found.kinds, found.severity) == (stance, (), None)
    assert found.score < 0.5
    assert found.opinion == (None if stance in (Stance.UNRELATED, Stance.OUT_OF_SCOPE) else "routine")


def test_only_the_failure_is_quoted_from_a_mixed_report():
    found = assess("", "猪肉未检出瘦肉精。示例商行的乌鸡检出甲硝唑。其余样品全部合格。")
    assert (found.sentences, found.kinds) == (("示例商行的乌鸡检出甲硝唑。",), (Kind.RESIDUE,))


@pytest.mark.parametrize(
    ("title", "text", "stance"),
    [
        ("示例县查获假种子", "执法人员查获假种子两吨。", Stance.INCIDENT),
        ("三款旋耕机抽查不合格", "省局通报，三款旋耕机不合格。", Stance.INCIDENT),
        ("", "省局通报，示例市场的豇豆农药残留超标。", Stance.INCIDENT),
        ("旋耕机抽查结果", "二十款产品全部合格。", Stance.ALL_CLEAR),
        ("春耕提示", "严禁销售假种子。", Stance.ROUTINE),
        ("旋耕机上市", "新机型更省油。", Stance.ROUTINE),
    ],
)
def test_a_centres_own_topic_settles_the_subject(title, text, stance):
    assert assess(title, text, on_topic=True).stance is stance


def test_only_the_start_of_a_huge_page_is_read():
    report = "示例超市的鲫鱼检出孔雀石绿。"
    assert assess("", FILLER * 20 + report).stance is Stance.INCIDENT
    assert assess("", FILLER * 200 + report).stance is Stance.UNRELATED


PIECES = st.lists(st.sampled_from([*"假未猪，。？\n \ud800\0", "獸藥", "检出", "瘦肉精", "辟谣", "严禁", "罚款"])).map(
    "".join
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(PIECES, PIECES, st.booleans())
def test_any_text_gets_a_consistent_answer(title, text, on_topic):
    found = assess(title, text, on_topic=on_topic)
    incident = found.stance is Stance.INCIDENT
    assert incident == bool(found.kinds) == bool(found.severity) == (found.score >= 0.5)


def test_a_fake_drug_on_sale_is_no_residue():
    assert assess("", "某公司销售的猪瘟活疫苗被认定为假兽药。").kinds == (Kind.FAKE,)
