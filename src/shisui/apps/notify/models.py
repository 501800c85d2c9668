from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.models import User

MAX_TITLE_CHARACTERS = 200
MAX_BODY_CHARACTERS = 20_000


class Priority(models.IntegerChoices):
    ALARM = 0, _("Alarm")
    NORMAL = 1, _("Message")
    DIGEST = 2, _("Digest")


class Kind(models.TextChoices):
    WECOM = "wecom", _("WeCom robot")
    DINGTALK = "dingtalk", _("DingTalk robot")
    FEISHU = "feishu", _("Feishu robot")
    EMAIL = "email", _("E-mail")
    SMS = "sms", _("SMS")
    WEBHOOK = "webhook", _("Webhook")


class Fault(models.TextChoices):
    NOT_SET_UP = "not_set_up", _("An administrator has not set up this way of sending")
    PRIVATE_ADDRESS = "private_address", _("The address is not on the public internet")
    UNREACHABLE = "unreachable", _("The server could not be reached")
    REFUSED = "refused", _("The service refused the message")
    THROTTLED = "throttled", _("The service asked us to slow down")
    INTERNAL = "internal", _("An error in Shisui; see its log")


class Content(models.Model):
    key = models.TextField()
    topic = models.CharField(max_length=50)
    title = models.CharField(max_length=MAX_TITLE_CHARACTERS)
    body = models.TextField(blank=True)
    path = models.TextField(blank=True)
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.NORMAL)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title

    @property
    def is_alarm(self) -> bool:
        return self.priority == Priority.ALARM


class Message(Content):
    """One entry of a person's inbox."""

    recipient = models.ForeignKey(User, models.CASCADE, related_name="inbox")
    read_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["key", "recipient"], name="one_message_a_key")]
        indexes = [models.Index(fields=["recipient"], condition=models.Q(read_at=None), name="unread_messages")]


class Destination(models.Model):
    """A robot, mailbox, phone or webhook. People who name the same one share this row, and so its rate limit."""

    kind = models.CharField(max_length=10, choices=Kind)
    address = models.CharField(max_length=2000)
    secret = models.CharField(max_length=200, blank=True)
    ready_at = models.DateTimeField(default=timezone.now)  # the end of a worker's lease, or of the pause after a send
    holder = models.UUIDField(null=True)
    sent_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    fault = models.CharField(max_length=20, choices=Fault, blank=True)
    detail = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "address", "secret"], name="one_row_a_destination")]

    def __str__(self) -> str:
        """A robot's address is as good as a password, so only mailboxes and phones are named."""
        return self.address if self.is_personal else self.get_kind_display()

    @property
    def is_personal(self) -> bool:
        return self.kind in (Kind.EMAIL, Kind.SMS)

    @property
    def is_failing(self) -> bool:
        return self.failed_at is not None and (self.sent_at is None or self.sent_at < self.failed_at)


class Channel(models.Model):
    """A person's wish to have some topics sent to a destination."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="channels")
    destination = models.ForeignKey(Destination, models.CASCADE, related_name="channels")
    name = models.CharField(max_length=50)
    topics = models.JSONField(default=list)
    may_be_private = models.BooleanField(default=False)  # honoured only while the owner is an administrator
    is_confirmed = models.BooleanField(default=False)
    code_hash = models.CharField(max_length=64, blank=True)
    code_sent_at = models.DateTimeField(null=True)
    guesses = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["owner", "destination"], name="one_channel_a_destination")]

    def __str__(self) -> str:
        return self.name


class Delivery(Content):
    """One message on its way to one destination. It waits while `due_at` is set."""

    destination = models.ForeignKey(Destination, models.CASCADE, related_name="deliveries")
    recipient = models.ForeignKey(User, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(null=True, default=timezone.now)
    sent_at = models.DateTimeField(null=True)
    sent_characters = models.PositiveIntegerField(default=0)  # of a message that goes in several parts
    failures = models.PositiveSmallIntegerField(default=0)
    fault = models.CharField(max_length=20, choices=Fault, blank=True)
    detail = models.TextField(blank=True)

    class Meta:
        ordering = ["priority", "pk"]
        constraints = [models.UniqueConstraint(fields=["destination", "key"], name="one_delivery_a_key")]
        indexes = [
            models.Index(
                fields=["priority", "id"], condition=models.Q(due_at__isnull=False), name="waiting_deliveries"
            ),
            models.Index(fields=["id"], condition=models.Q(sent_at=None), name="unsent_deliveries"),
        ]

    @property
    def is_probe(self) -> bool:
        """Codes and tests have no topic."""
        return not self.topic


class Probe(models.Model):
    """A code or a test that someone asked for. It outlives the channel, so that removing one resets no limit."""

    person = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    address_hash = models.CharField(max_length=64)
    is_code = models.BooleanField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.at}"


class Security(models.TextChoices):
    TLS = "tls", _("SSL/TLS (usually port 465)")
    STARTTLS = "starttls", _("STARTTLS (usually port 587)")
    NONE = "none", _("None")


class SmsFormat(models.TextChoices):
    GET = "get", _("GET, with everything in the address")
    FORM = "form", _("POST of a form")
    JSON = "json", _("POST of JSON")


class Setup(models.Model):
    """What an administrator configures. There is one row."""

    mail_host = models.CharField(_("Mail server (SMTP)"), max_length=200, blank=True)
    mail_port = models.PositiveIntegerField(_("Port"), default=465)
    mail_security = models.CharField(_("Encryption"), max_length=10, choices=Security, default=Security.TLS)
    mail_sender = models.EmailField(_("Sender's address"), blank=True)
    mail_user = models.CharField(_("User name"), max_length=200, blank=True)
    mail_password = models.CharField(_("Password or authorisation code"), max_length=200, blank=True)
    sms_url = models.CharField(_("Gateway's address"), max_length=2000, blank=True)
    sms_format = models.CharField(_("Kind of request"), max_length=10, choices=SmsFormat, default=SmsFormat.FORM)
    sms_body = models.CharField(_("Body of the request"), max_length=2000, blank=True)
    sms_authorization = models.CharField(_("Authorization header"), max_length=500, blank=True)
    sms_success = models.CharField(_("Text in a reply that means success"), max_length=200, blank=True)

    def __str__(self) -> str:
        return self.mail_host

    @classmethod
    def load(cls) -> "Setup":
        return cls.objects.first() or cls(pk=1)

    def offers(self, kind: str) -> bool:
        return {Kind.EMAIL.value: bool(self.mail_host), Kind.SMS.value: bool(self.sms_url)}.get(kind, True)
