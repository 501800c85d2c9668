import base64
import email
import email.policy
import hmac
import json
import re
import socket
from datetime import timedelta
from urllib.parse import parse_qs

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from shisui.apps.notify.channels import add_channel
from shisui.apps.notify.models import Channel, Delivery, Destination, Fault, Setup
from tests.apps.notify.services import Robot, deliver, deliver_all, person, tell
from tests.support.website import answer, redirect

ROBOTS = ["wecom", "dingtalk", "feishu"]
AWKWARD = '价格 "涨" & mobile=1 {phone} \\ 100%'


@pytest.mark.parametrize("kind", ROBOTS)
def test_a_robot_gets_signed_plain_text_with_a_link_and_no_mentions(website, administrator, kind, settings):
    settings.SITE_URL = "https://example.org"
    robot = Robot(website, kind)
    robot.serve(administrator)
    tell(administrator, title="@all <@all>", body='<at user_id="all">\x00', path="/查/")
    deliver()
    assert robot.texts == ['＠all ＜＠all>\n＜at user_id="all">\nhttps://example.org/%E6%9F%A5/']
    assert Delivery.objects.get().sent_at


@pytest.mark.parametrize("kind", ROBOTS)
def test_a_long_message_arrives_whole_in_parts(website, administrator, kind):
    robot, body = Robot(website, kind), "\n".join(f"第{n}行：生猪价格" for n in range(700))
    robot.serve(administrator)
    tell(administrator, body=body)
    deliver()
    robot.refusals = [(-1, "system busy")]
    deliver_all()
    assert len(robot.texts) > 1
    assert "".join(robot.texts) == f"示例标题\n{body}"


@pytest.mark.parametrize(("kind", "code"), [("dingtalk", "310000"), ("feishu", "19021")])
def test_a_refusal_under_http_200_is_a_failure(website, administrator, kind, code):
    Robot(website, kind).serve(administrator, secret="wrong")
    tell(administrator)
    deliver()
    delivery = Delivery.objects.get()
    assert (delivery.sent_at, delivery.fault, delivery.detail.split()[0]) == (None, Fault.REFUSED, code)


@pytest.mark.parametrize(
    ("kind", "code", "minutes"), [("wecom", 45009, 1), ("dingtalk", 130101, 10), ("feishu", 11232, 1)]
)
def test_a_robot_that_says_too_fast_is_left_alone(website, administrator, kind, code, minutes):
    robot = Robot(website, kind)
    robot.serve(administrator)
    robot.refusals = [(code, "too fast")]
    tell(administrator)
    deliver()
    destination = Destination.objects.get()
    assert destination.ready_at - destination.failed_at >= timedelta(minutes=minutes)


@pytest.mark.parametrize("reply", [answer("<html>"), answer("[]"), answer("{}"), redirect("/elsewhere")])
def test_a_reply_that_is_not_a_robots_is_a_failure(robot, website, administrator, reply):
    website.otherwise = reply
    tell(administrator)
    deliver()
    assert (Delivery.objects.get().fault, len(website.requests)) == (Fault.REFUSED, 1)


@pytest.mark.parametrize(("role", "ticked"), [("member", True), ("administrator", False)])
def test_only_an_administrator_who_says_so_reaches_a_private_address(website, role, ticked):
    add_channel(person(role), "wecom", website.url, name="示例", topics=["news"], may_be_private=ticked)
    tell(person(role))
    deliver()
    assert (Delivery.objects.get().fault, website.requests) == (Fault.PRIVATE_ADDRESS, [])


def test_a_webhook_is_signed_with_a_secret_shown_once_and_keeps_its_id_on_a_retry(website, administrator, client_as):
    browser = client_as("administrator")
    form = {"name": "示例", "address": website.url, "topics": "news", "may_be_private": "on"}
    secret = re.search(r"whsec_([^<]+)", browser.post("/inbox/channels/add/webhook/", form).text)[1]
    assert secret not in browser.get("/inbox/channels/").text
    website.otherwise = answer(status=500)
    tell(administrator, title=AWKWARD)
    deliver()
    website.otherwise = answer()
    deliver_all()
    first, second = website.requests
    signed = "{webhook-id}.{webhook-timestamp}.".format_map(second.headers).encode() + second.body
    expected = base64.b64encode(hmac.digest(base64.b64decode(secret), signed, "sha256")).decode()
    assert second.headers["webhook-signature"] == f"v1,{expected}"
    assert first.headers["webhook-id"] == second.headers["webhook-id"]
    assert json.loads(second.body)["data"] == {"title": AWKWARD, "body": "", "url": None, "priority": "normal"}


def confirmed(owner, kind, address):
    destination = Destination.objects.create(kind=kind, address=address)
    Channel.objects.create(owner=owner, destination=destination, topics=["news"], is_confirmed=True)


@pytest.mark.parametrize("form", ["get", "form", "json"])
def test_text_stays_text_in_a_gateways_request(website, administrator, form):
    template = (
        '{"mobile": "{phone}", "msg": "【示例】{text}"}' if form == "json" else "mobile={phone}&msg=【示例】{text}"
    )
    url = f"{website.url}?{template}" if form == "get" else website.url
    Setup.objects.create(pk=1, sms_url=url, sms_format=form, sms_body=template, sms_authorization="Bearer sample")
    website.otherwise = answer("ok")
    confirmed(administrator, "sms", "13800000000")
    tell(administrator, title=AWKWARD, body="次行")
    deliver()
    (request,) = website.requests
    sent = request.body.decode() or request.path.removeprefix("/?")
    fields = json.loads(sent) if form == "json" else {name: value for name, (value,) in parse_qs(sent).items()}
    assert fields == {"mobile": "13800000000", "msg": f"【示例】{AWKWARD}\n次行"}
    assert request.headers["Authorization"] == "Bearer sample"


@pytest.mark.parametrize(
    ("success", "reply", "is_sent"),
    [('"code":0', '{"code" : 0}', True), ("0", "0", True), ("0", "30", False), ("OK", "bad samplekey", False)],
)
def test_a_gateways_reply_decides_whether_it_was_sent(website, administrator, success, reply, is_sent):
    Setup.objects.create(pk=1, sms_url=website.url, sms_body="k=samplekey&m={phone}&t={text}", sms_success=success)
    website.otherwise = answer(reply)
    confirmed(administrator, "sms", "13800000000")
    tell(administrator)
    deliver()
    assert bool(Delivery.objects.get().sent_at) == is_sent
    assert "samplekey" not in Delivery.objects.get().detail


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
        return "250 OK"


@pytest.fixture
def mailbox():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    received = Mailbox()
    server = Controller(
        received,
        "127.0.0.1",
        port,
        auth_require_tls=False,
        authenticator=lambda *given: AuthResult(success=given[-1].password == b"sample-pass", handled=False),
    )
    server.start()
    login = {"mail_user": "sample", "mail_password": "sample-pass", "mail_sender": "site@example.org"}
    Setup.objects.create(pk=1, mail_host="127.0.0.1", mail_port=port, mail_security="none", **login)
    yield received
    server.stop()


def test_mail_arrives_with_its_title_kept_to_one_header(mailbox, administrator):
    confirmed(administrator, "email", "sample@example.org")
    tell(administrator, title="猪价\r\nBcc: other@example.org", body="正文")
    deliver()
    ((recipients, letter),) = mailbox
    assert (recipients, letter["Subject"]) == (["sample@example.org"], "猪价 Bcc: other@example.org")
    assert "正文" in letter.get_content()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"mail_password": "wrong"}, Fault.REFUSED),
        ({"mail_security": "starttls"}, Fault.REFUSED),
        ({"mail_host": ""}, Fault.NOT_SET_UP),
    ],
)
def test_mail_that_cannot_go_keeps_its_cause(mailbox, administrator, change, fault):
    Setup.objects.update(**change)
    confirmed(administrator, "email", "sample@example.org")
    tell(administrator)
    deliver()
    assert (Delivery.objects.get().fault, mailbox) == (fault, [])
