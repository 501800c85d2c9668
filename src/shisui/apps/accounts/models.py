import re

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

_HOLDS_A_NUMBER = re.compile(r"(\d[\W_]*){11}")


class Role(models.TextChoices):
    ADMINISTRATOR = "administrator", _("Administrator")
    EDITOR = "editor", _("Editor")
    REPORTER = "reporter", _("Price reporter")
    INSPECTOR = "inspector", _("Inspector")
    SUPPLIER = "supplier", _("Supplier")
    ENTERPRISE = "enterprise", _("Farm enterprise")
    FARMER = "farmer", _("Farmer")
    MEMBER = "member", _("Member")


class Organisation(models.Model):
    """A firm or an office. Its kind is the role that its members have."""

    class Kind(models.TextChoices):
        SUPPLIER = "supplier", _("Supplier")
        ENTERPRISE = "enterprise", _("Farm enterprise")
        AUTHORITY = "inspector", _("Supervising authority")

    name = models.CharField(_("Name of the organisation"), max_length=100)
    kind = models.CharField(_("Kind"), max_length=20, choices=Kind)
    region = models.CharField(_("Region"), max_length=100, blank=True)
    credit_code = models.CharField(_("Unified social credit code"), max_length=18, blank=True)
    suspended = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["credit_code", "kind"], condition=~models.Q(credit_code=""), name="one_organisation_a_code"
            )
        ]

    def __str__(self) -> str:
        return self.name


class User(AbstractBaseUser):
    """A role is given only by approval, so it can be trusted. A closed account keeps its row, emptied."""

    username = models.CharField(_("User name"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    role = models.CharField(_("Role"), max_length=20, choices=Role, default=Role.MEMBER)
    organisation = models.ForeignKey(
        Organisation, models.PROTECT, null=True, blank=True, related_name="members", verbose_name=_("Organisation")
    )
    nickname = models.CharField(_("Name shown to others"), max_length=20, blank=True)
    real_name = models.CharField(_("Real name"), max_length=50, blank=True)
    mobile = models.CharField(_("Mobile number"), max_length=11, blank=True, db_index=True)
    mobile_verified = models.BooleanField(default=False)
    shows_mobile = models.BooleanField(_("Show my number to those I trade with"), default=False)
    wants_recommendations = models.BooleanField(_("Recommend things to me"), default=True)
    is_active = models.BooleanField(default=True)
    session_epoch = models.PositiveIntegerField(default=0)  # raising it ends every session
    joined_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    objects = BaseUserManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("user")
        ordering = ["username"]
        constraints = [
            models.UniqueConstraint(
                fields=["mobile"], condition=models.Q(mobile_verified=True), name="one_owner_a_verified_number"
            )
        ]

    @property
    def name_and_role(self) -> str:
        return f"{self.display_name}（{self.get_role_display()}）"

    @property
    def display_name(self) -> str:
        """What others see: never a mobile number or the real name."""
        if self.closed_at:
            return gettext("Closed account")
        for name in (self.nickname, self.username):
            if name and not self.is_given_away_by(name):
                return name
        return gettext("User %(number)s") % {"number": self.pk}

    def is_given_away_by(self, name: str) -> bool:
        real_name = "".join(self.real_name.casefold().split())
        return bool(_HOLDS_A_NUMBER.search(name) or (real_name and real_name in "".join(name.casefold().split())))

    def get_session_auth_hash(self) -> str:
        return salted_hmac("session", f"{self.password} {self.session_epoch}", algorithm="sha256").hexdigest()


class ApiToken(models.Model):
    owner = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("What it is for"), max_length=50)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class AuditEntry(models.Model):
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    role = models.CharField(max_length=20, choices=Role, blank=True)  # the actor's, at the time
    action = models.CharField(max_length=100, db_index=True)
    target = models.CharField(max_length=100, blank=True, db_index=True)  # as in "accounts.user:12"
    detail = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.action} {self.target}"


class Attempt(models.Model):
    """One use of something that is rationed."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
