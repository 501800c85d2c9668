"""The three rounds of supervision, on a real server, by tapping what each person's phone shows."""

import re

from tests.support.market import papers_for
from tests.support.people import photo
from tests.support.phone import CREDIT_CODE, PASSWORD, Phone, join

PRODUCT, WANT, NOTICE = "示例仔猪配合饲料", "求购示例育肥猪饲料", "示例：关于召回霉变配合饲料的公告"


def review_supply(supplier, inspector, visitor):
    supplier.go("/market/new/")
    supplier.send(kind="feed", title=PRODUCT, price=120, unit="袋", photo_1=photo((1600, 1200)), **papers_for("feed"))
    visitor.open("/").go("/market/").does_not_see(PRODUCT)
    inspector.go("/market/review/").follow(PRODUCT).send("[value=approve]")
    visitor.open("/market/").follow(PRODUCT).sees("120")


def review_want(farmer, administrator, visitor):
    farmer.go("/market/new/").send(kind="feed", title=WANT, unit="袋", stock=40)
    visitor.open("/market/").does_not_see(WANT)
    administrator.open("/desk/").go("/market/review/").follow(WANT).send("[value=approve]")
    visitor.open("/market/").sees(WANT)


def trade(farmer, supplier, visitor):
    farmer.open("/market/").follow(PRODUCT).go(f"{product_path(farmer)}enquire/").send(text="示例：能送货吗？")
    supplier.open("/desk/").go("/threads/").follow(PRODUCT).sees("能送货吗").send(text="示例：可以送货。")
    farmer.open("/desk/").go("/threads/").follow(PRODUCT).sees("可以送货")
    farmer.follow(PRODUCT).go(f"{product_path(farmer)}rate/").send(stars=2, comment="示例：有结块。")
    visitor.open("/market/").follow(PRODUCT).sees("有结块")


def product_path(phone):
    return re.search(r"/market/\d+/", phone.page.url)[0]


def complain(farmer):
    farmer.open("/market/").follow(PRODUCT).follow("投诉该产品")
    farmer.send(batch_number="SAMPLE0301", description="示例：开袋发现霉变。", photo=photo())
    return re.search(r"\d{4}(-\d{4}){3}", farmer.page.url)[0]


def recall(inspector):
    inspector.open("/desk/").go("/cases/").follow(PRODUCT).sees("SAMPLE0301", "开袋发现霉变").send("[value=take]")
    inspector.send("[value=close]", finding="upheld", outcome="示例：抽检不合格，已责令退款。")
    inspector.follow("停售该产品").send(reason="示例：霉菌毒素超标。")
    inspector.follow("发布公告").send(kind="recall", title=NOTICE, body="示例：批号 SAMPLE0301 全部召回。")


def test_three_rounds_lead_from_registration_to_a_recall_warning(new_phone, shisui):
    with shisui.serving() as server:
        administrator, supplier, farmer, inspector, visitor = (Phone(new_phone(), server.url) for _ in range(5))
        administrator.open(re.search(r"/setup/\S+", server.printed)[0])
        administrator.send(username="sample-administrator", password1=PASSWORD, password2=PASSWORD)
        firm = {"organisation_name": "示例饲料有限公司", "credit_code": CREDIT_CODE}
        join(supplier, administrator, "supplier", licence=photo(), **firm)
        join(farmer, administrator, "farmer")
        join(inspector, administrator, "inspector", licence=photo(), organisation_name="示例农业执法大队")

        review_supply(supplier, inspector, visitor)
        review_want(farmer, administrator, visitor)
        trade(farmer, supplier, visitor)
        case_number = complain(farmer)
        recall(inspector)

        farmer.open("/").go("/inbox/").follow("召回预警").sees(PRODUCT, "请立即停止使用", "霉菌毒素超标")
        farmer.go("/desk/").go("/complaints/").follow(PRODUCT).sees(case_number, "投诉属实", "已责令退款")
        supplier.open("/inbox/").does_not_see(case_number).follow("责令暂停销售").does_not_see("sample-farmer")
        visitor.open("/market/").does_not_see(PRODUCT)
        visitor.open("/search?q=配合饲料").does_not_see(PRODUCT).follow(NOTICE).sees("全部召回")
        visitor.go("/notices/").sees(NOTICE).go("/recalls/").sees(PRODUCT)
