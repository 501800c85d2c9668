"""From a page on another site to a farmer's warning, on a real server with its real worker."""

import re
import time

from tests.support.events import FAKE_DRUG, NUMBER
from tests.support.market import papers_for
from tests.support.people import photo
from tests.support.phone import CREDIT_CODE, PASSWORD, Phone, join
from tests.support.website import article_page

PRODUCT, WARNING = "示例阿莫西林可溶性粉", "示例警示：一批阿莫西林为假兽药"


def sell_to_a_farmer(supplier, inspector, farmer):
    papers = papers_for("drug") | {"approval_number": NUMBER}
    supplier.go("/market/new/").send(kind="drug", title=PRODUCT, price=18, unit="袋", **papers)
    inspector.open("/market/review/").follow(PRODUCT).send("[value=approve]")
    path = re.search(r"/market/\d+/", farmer.open("/market/").follow(PRODUCT).page.url)[0]
    farmer.go(f"{path}enquire/").send(text="示例：要十袋。")


def await_message(phone, words):
    deadline = time.monotonic() + 90
    while words not in phone.open("/inbox/").page.content():
        assert time.monotonic() < deadline, f"no message says {words}"
        time.sleep(0.3)
    return phone.follow(words)


def test_a_crawled_report_of_a_fake_drug_ends_in_a_suspension_and_a_farmers_warning(new_phone, shisui, website):
    website.publish({"/fake.html": article_page(FAKE_DRUG)})
    with shisui.serving() as server:
        administrator, supplier, farmer, inspector, visitor = (Phone(new_phone(), server.url) for _ in range(5))
        administrator.open(re.search(r"/setup/\S+", server.printed)[0])
        administrator.send(username="sample-administrator", password1=PASSWORD, password2=PASSWORD)
        firm = {"organisation_name": "示例兽药经营部", "credit_code": CREDIT_CODE}
        join(supplier, administrator, "supplier", licence=photo(), **firm)
        join(farmer, administrator, "farmer")
        join(inspector, administrator, "inspector", licence=photo(), organisation_name="示例农业执法大队")
        sell_to_a_farmer(supplier, inspector, farmer)

        administrator.open("/desk/").follow("添加信息源").send(url=website.url)
        await_message(inspector, "舆情涉及本站商家或产品").sees(FAKE_DRUG[0], PRODUCT, "批准文号或许可证号相同")
        assert "/fake.html" in website.paths
        inspector.follow(FAKE_DRUG[0]).sees("问题报道", f"{website.url}fake.html", "SHA-256").follow(FAKE_DRUG[0])
        visitor.open("/notices/").does_not_see("假兽药")

        inspector.send("[value=verify]").follow("停售该产品").send()
        farmer.open("/").go("/inbox/").follow("召回预警").sees(PRODUCT, "请立即停止使用", "假兽药")
        visitor.open("/market/").does_not_see(PRODUCT)

        inspector.open("/desk/").go("/watch/").go("/watch/events/").follow(FAKE_DRUG[0]).sees("处理记录")
        inspector.follow("发布质量警示").send(title=WARNING)
        visitor.open("/notices/").follow(WARNING).sees(f"{website.url}fake.html")
        supplier.open("/desk/").follow("涉及本单位产品的警示").sees(WARNING)
