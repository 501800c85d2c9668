import re
from datetime import timedelta
from urllib.parse import parse_qs

import pytest
from django.db.models import F

from shisui.apps.notify import probing
from shisui.apps.notify.channels import MOST_CHANNELS
from shisui.apps.notify.inbox import unread
from shisui.apps.notify.models import Channel, Delivery, Destination, Probe, Setup
from tests.apps.notify.services import SECRET, TOKEN, deliver_all, person, tell
from tests.support.website import answer


@pytest.fixture
def texts(website):
    """Sends what waits, and gives all that the SMS gateway has been asked to send."""
    Setup.objects.create(pk=1, sms_url=website.url, sms_body="m={phone}&t={text}")
    website.otherwise = answer()
    return lambda: deliver_all() or [parse_qs(request.body.decode())["t"][0] for request in website.requests]


def add_phone(browser, number="13800000000"):
    return browser.post("/inbox/channels/add/sms/", {"name": "手机", "address": number, "topics": "news"})


def act(browser, action, **form):
    return browser.post(f"/inbox/channels/{action}/?channel={Channel.objects.first().pk}", form, follow=True)


def test_the_inbox_shows_ones_own_messages_as_text_and_marks_them_read(client_as, rf, django_assert_num_queries):
    request = rf.get("/")
    request.user = person("member")
    tell(request.user, title="<b>猪价</b>", body="长" * 500 + "末尾")
    tell(person("farmer"), title="别人的")
    with django_assert_num_queries(0):
        count = unread(request)["unread_count"]
    assert count == "1"
    browser = client_as("member")
    page = browser.get("/inbox/").text
    assert "&lt;b&gt;猪价" in page
    assert "别人的" not in page + browser.get("/inbox/", {"message": person("farmer").inbox.get().pk}).text
    assert "末尾" in browser.get("/inbox/", {"message": request.user.inbox.get().pk}).text
    assert not unread(request)["unread_count"]


def test_a_phone_gets_nothing_but_its_code_until_that_is_typed_in(client_as, texts):
    browser = client_as("member")
    add_phone(browser, "+86 １３８-0000-0000")
    tell(person("member"))
    act(browser, "test")
    (text,) = texts()
    act(browser, "confirm", code=re.search(r"\d{6}", text)[0])
    tell(person("member"), key="two")
    assert (texts()[1:], Destination.objects.get().address) == (["示例标题"], "13800000000")


@pytest.mark.parametrize("spoilt_by", ["guesses", "age"])
def test_a_code_cannot_be_guessed_at_for_long(client_as, texts, spoilt_by):
    browser = client_as("member")
    add_phone(browser)
    if spoilt_by == "age":
        Channel.objects.update(code_sent_at=F("code_sent_at") - probing.CODE_LIFETIME)
    for _ in range(probing.MOST_GUESSES if spoilt_by == "guesses" else 0):
        assert "验证码不正确" in act(browser, "confirm", code="1").text
    assert "已失效" in act(browser, "confirm", code=re.search(r"\d{6}", texts()[0])[0]).text
    assert not Channel.objects.get().is_confirmed


def test_codes_are_rationed_by_person_even_if_channels_are_removed(client_as, texts):
    browser = client_as("member")
    for n in range(probing.DAILY_CODES_A_PERSON):
        add_phone(browser, f"1380000000{n}")
        act(browser, "remove")
    assert "次数过多" in add_phone(browser, "13800000009").text
    assert not Destination.objects.exists()


def test_codes_are_rationed_by_number_whoever_asks(client_as, texts):
    browser = client_as("member")
    add_phone(browser)
    assert "一分钟后" in add_phone(client_as("farmer")).text
    for _ in range(probing.DAILY_CODES_AN_ADDRESS):
        Probe.objects.update(at=F("at") - timedelta(minutes=2))
        act(browser, "confirm", again="")
    assert "次数过多" in add_phone(client_as("farmer")).text
    assert Delivery.objects.count() == probing.DAILY_CODES_AN_ADDRESS


def test_a_test_is_sent_and_tests_are_rationed(robot, client_as):
    browser = client_as("administrator")
    for _ in range(probing.DAILY_TESTS_A_PERSON + 1):
        act(browser, "test")
    deliver_all()
    assert "".join(robot.texts).count("拾穗测试消息") == probing.DAILY_TESTS_A_PERSON


def test_a_person_has_a_limited_number_of_channels(client_as, website):
    browser = client_as("member")
    for n in range(MOST_CHANNELS + 1):
        browser.post("/inbox/channels/add/wecom/", {"name": "群", "address": f"{website.url}{n}"})
    assert Channel.objects.count() == MOST_CHANNELS


@pytest.mark.parametrize("action", ["edit", "confirm", "test", "remove"])
def test_another_persons_channel_is_out_of_reach(robot, client_as, action):
    assert "您没有这个接收方式" in act(client_as("member"), action, name="改名").text
    assert (Channel.objects.get().name, Delivery.objects.count()) == ("示例群", 0)


def test_topics_can_be_changed_and_the_address_is_not_shown(robot, client_as):
    browser = client_as("administrator")
    page = act(browser, "edit", name="").text
    assert TOKEN not in page
    assert SECRET not in page
    act(browser, "edit", name="值班群", topics="faults")
    assert Channel.objects.get().topics == ["faults"]


def test_an_address_goes_with_the_last_account_that_names_it(robot, administrator):
    robot.serve(person("member"))
    administrator.delete()
    assert Destination.objects.exists()
    person("member").delete()
    assert not Destination.objects.exists()


def test_saved_secrets_are_kept_unseen_and_never_sent_to_a_new_server(client_as):
    browser = client_as("administrator")
    mail = {"part": "mail", "mail_host": "smtp.example.org", "mail_port": 465, "mail_security": "tls"}
    mail |= {"mail_sender": "site@example.org", "mail_user": "sample"}
    sms = {"part": "sms", "sms_format": "json"}
    body = '{"key": "hush", "to": "{phone}", "text": "{text}"}'
    for form in (
        mail | {"mail_password": "hush"},
        sms | {"sms_url": "https://example.org/hush", "sms_body": body},
        mail,
        sms,
    ):
        assert browser.post("/outbox/settings/", form).status_code == 302
    for form in (mail | {"mail_host": "example.net"}, sms | {"sms_url": "https://example.net/"}):
        refusal = browser.post("/outbox/settings/", form)
        assert refusal.status_code == 200
        assert "hush" not in refusal.text
    setup = Setup.load()
    assert (setup.mail_password, setup.sms_body) == ("hush", body)
    browser.post("/outbox/settings/", sms | {"turn_off": "on"})
    assert not Setup.load().offers("sms")
