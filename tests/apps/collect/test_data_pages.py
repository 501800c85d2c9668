import pytest

from shisui.apps.catalog.models import Document, Status
from shisui.apps.collect.collecting import collect
from shisui.apps.market.models import CollectedListing
from shisui.apps.prices.models import Price
from shisui.apps.sources.registering import website as register

pytestmark = pytest.mark.django_db(transaction=True)


def table(title, *rows):
    cells = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row.split(','))}</tr>" for row in rows)
    return f"<title>{title}</title><h1>{title}</h1><p>发布时间：2026-03-05</p><table>{cells}</table>"


def price_page(*rows):
    return table("今日报价", "品名,平均价,单位", *rows)


def crawl(site):
    collect([register(site.url, delay_seconds=0)])


def test_a_price_page_is_revisited_and_its_correction_adds_no_second_price(website):
    for cucumbers in (2.5, 2.5, 2.6):
        website.publish(
            {"/prices": price_page(f"黄瓜,{cucumbers},元/斤", "茄子,3,元/斤", "土豆,1,元/斤", "大葱,2,元/斤")}
        )
        crawl(website)
    assert sorted(Price.objects.values_list("average", flat=True)) == [1, 2, 2.6, 3]
    assert Document.objects.get(url=website.url + "prices").status in (Status.KEPT, Status.DATA)


@pytest.mark.parametrize(
    "rows",
    [
        ("螺纹钢,3500,元/吨", "热轧卷板,3600,元/吨", "中厚板,3700,元/吨", "线材,3550,元/吨"),
        ("红烧肉,38,元/份", "水煮鱼,48,元/份", "麻婆豆腐,18,元/份", "酸菜鱼,52,元/份"),
    ],
)
def test_prices_of_other_trades_are_not_stored(website, rows):
    website.pages["/"] = price_page(*rows)
    crawl(website)
    assert not Price.objects.exists()


@pytest.mark.parametrize(
    ("stated", "first", "stored"),
    [
        ({"columns": "product,average,unit"}, "黄瓜", 5),
        ({"columns": "平均价=average"}, "黄瓜", 5),
        ({"columns": "product,average,unit"}, "螺纹钢", 0),
        ({"columns": "type=批发价"}, "黄瓜", 0),
        ({"unit": "元/斤"}, "黄瓜", 0),
    ],
)
def test_one_known_product_is_enough_where_the_price_column_is_named(website, stated, first, stored):
    products = (first, "示例甲菜", "示例乙菜", "示例丙菜", "示例丁菜")
    website.pages["/"] = price_page(*(f"{product},3,元/斤" for product in products))
    collect([register(website.url, delay_seconds=0, **stated)])
    assert Price.objects.count() == stored


def test_listings_are_stored_with_numbers_masked_and_links_resolved(website):
    offers = ["西红柿上市13900001234", "红富士苹果出售", "三元仔猪出售", "鲜鸡蛋批发"]
    rows = (f'供应,<a href="o{n}">{offer}</a>,山东,2026-03-05' for n, offer in enumerate(offers))
    website.pages["/"] = table("供求信息", "类型,标题,地区,日期", *rows)
    crawl(website)
    first = CollectedListing.objects.last()
    assert (CollectedListing.objects.count(), first.title, first.url) == (
        4,
        "西红柿上市139******34",
        website.url + "o0",
    )
