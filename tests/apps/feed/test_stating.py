import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.apps.feed.models import Profile
from shisui.apps.feed.stating import read_products


@pytest.mark.parametrize(
    ("typed", "classes", "products"),
    [
        ("苞米，土豆 苞米", [], ["玉米", "马铃薯"]),
        ("我家养猪和种小麦", [], ["生猪", "小麦"]),
        ("玉米小麦", [], ["玉米", "小麦"]),
        ("水果、蔬菜;養豬", ["果品", "蔬菜"], ["生猪"]),
        ("种蔬菜", ["蔬菜"], []),
        ("示例新品", [], ["示例新品"]),
        ("玉米脱粒机", [], ["玉米脱粒机"]),
    ],
)
def test_products_are_read_as_farmers_say_them(db, typed, classes, products):
    assert read_products(typed) == (classes, products)


@pytest.mark.django_db
@given(st.text('猪苞米养和种 ,、"-:a1\x00', max_size=20))
def test_names_are_bare_words_given_once(typed):
    products = read_products(typed)[1]
    assert len(set(products)) == len(products)
    assert all(name.isalnum() for name in products)


@pytest.mark.parametrize(
    "fields", [{"region": "没有这个地方"}, {"products": " ".join(f"品{n}" for n in range(13))}, {"classes": ["没有"]}]
)
def test_a_bad_entry_is_explained_and_changes_nothing(state, farmer, fields):
    state("苞米", region="山东寿光")
    assert list(state(**fields).context["form"].errors) == list(fields)
    assert (Profile.of(farmer).products, Profile.of(farmer).region) == (["玉米"], "370783")


def test_saving_the_form_as_it_is_shown_changes_nothing(state, browser, farmer):
    state("苞米 养猪 水果", region="山东寿光")
    state(**browser.get("/for-you/interests/").context["form"].initial)
    profile = Profile.of(farmer)
    assert (profile.classes, profile.products, profile.region) == (["果品"], ["玉米", "生猪"], "370783")
