"""Sample events, made through the real operations."""

from shisui.apps.watch.acting.handling import verify
from shisui.apps.watch.acting.matching import match_pending
from shisui.apps.watch.acting.releasing import Wording, release
from tests.support.people import person
from tests.support.watch import report

MAKER, NUMBER = "潍坊示例康牧动物药业有限公司", "兽药字150991199"
FAKE_DRUG = (
    "示例：潍坊查获一批假兽药",
    f"近日，潍坊市农业农村局在执法检查中查获一批假兽药。经检验，{MAKER}生产的阿莫西林可溶性粉（批准文号：{NUMBER}）"
    "不含有效成分，被认定为假兽药。\n执法人员已没收涉案兽药三百箱并立案调查，提醒养殖户停止给生猪和家禽使用该产品。",
)
BAD_FEED = (
    "示例：南宁一批猪饲料抽检不合格",
    "南宁示例丰禾饲料有限公司生产的仔猪配合饲料黄曲霉毒素超标，被判定为不合格饲料。",
)


def event_of(article, **fields):
    hit = report(*article, **fields)
    match_pending()
    hit.refresh_from_db()
    return hit.event


def fake_drug():
    return event_of(FAKE_DRUG)


def released(event, title="示例警示：一批阿莫西林为假兽药", text="示例：请停止使用该批产品。", links=()):
    inspector = person("inspector", "sample-event-inspector")
    verify(inspector, event, event.revision)
    release(inspector, event, event.revision, Wording(title, text, links))
    return event
