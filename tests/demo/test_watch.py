import pytest

from shisui.apps.collect.collecting import collect
from shisui.apps.watch.models import Event, Hit
from shisui.demo.content import add_sources
from shisui.demo.sites import sample_sites
from shisui.demo.watch import watch_the_sites


@pytest.mark.django_db(transaction=True)
def test_the_sample_sites_give_a_fake_drug_a_spot_check_and_an_all_clear():
    with sample_sites() as sites:
        collect(add_sources(sites))
    watch_the_sites()
    fake, spot_check = Event.objects.all()
    assert [hit.names["firms"] for hit in fake.hits.all()] == [["示例畜牧服务有限公司"]] * 3
    assert [row["product"] for row in spot_check.hits.get().failures] == ["示例肉鸭配合饲料"]
    assert Hit.objects.get(stance="all_clear").event is None
