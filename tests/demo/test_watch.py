import pytest
from django.utils import translation

from shisui.apps.accounts.models import Role
from shisui.apps.catalog.labelling import unsure_documents
from shisui.apps.collect.collecting import collect
from shisui.apps.subscriptions.models import Subscription
from shisui.apps.watch.acting.matching import match_pending
from shisui.apps.watch.models import Event, Hit
from shisui.demo.content import add_sources
from shisui.demo.sites import sample_sites
from shisui.demo.stocking import stock


@pytest.mark.django_db(transaction=True)
def test_the_sample_sites_give_a_fake_drug_a_spot_check_and_an_all_clear(client):
    with sample_sites() as sites:
        collect(add_sources(sites))
    with translation.override("en"):
        accounts, _ = stock()
    match_pending()
    fake, spot_check = Event.objects.all()
    assert [hit.names["firms"] for hit in fake.hits.all()] == [["示例畜牧服务有限公司"]] * 3
    assert [row["product"] for row in spot_check.hits.get().failures] == ["示例肉鸭配合饲料"]
    assert Hit.objects.get(stance="all_clear").event is None
    assert unsure_documents().exists()
    client.force_login(accounts[Role.INSPECTOR])
    first, *others = client.get(fake.get_absolute_url()).context["rows"]
    assert (first["title"], len(others)) == ("示例猪瘟活疫苗", 3)
    assert "畜禽" in Subscription.objects.values_list("name", flat=True)
