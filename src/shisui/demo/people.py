"""An account for each role, named after it."""

from collections.abc import Iterable

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.utils.crypto import get_random_string

from shisui.apps.accounts.models import Organisation, Role, User

_NICKNAMES = {
    Role.ADMINISTRATOR: "示例管理员",
    Role.EDITOR: "示例编辑",
    Role.REPORTER: "示例价格采集员",
    Role.INSPECTOR: "示例执法人员",
    Role.SUPPLIER: "示例供应商",
    Role.ENTERPRISE: "示例养殖企业",
    Role.FARMER: "示例养殖户",
    Role.MEMBER: "示例会员",
}
_ORGANISATIONS = {
    Role.INSPECTOR: "示例县农业综合行政执法大队",
    Role.SUPPLIER: "示例农牧物资有限公司",
    Role.ENTERPRISE: "示例生态养殖合作社",
}
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
# Slow hashing protects passwords that can be guessed. These are random, and it would delay the start by seconds.
_HASH_ITERATIONS = 1000


def add_accounts() -> dict[Role, User]:
    return {role: add_account(role.value, role, _NICKNAMES[role], _ORGANISATIONS.get(role, "")) for role in Role}


def add_account(username: str, role: Role, nickname: str, organisation_name: str) -> User:
    """Nobody can sign in to it until it is given a password."""
    account = User(username=username, role=role, nickname=nickname)
    if organisation_name:
        account.organisation = Organisation.objects.create(name=organisation_name, kind=role.value)
    account.set_unusable_password()
    account.save()
    return account


def give_passwords(accounts: Iterable[User]) -> dict[str, str]:
    hasher, passwords = PBKDF2PasswordHasher(), {}
    for account in accounts:
        passwords[account.username] = password = "-".join(get_random_string(4, _UNMISTAKABLE) for _ in range(3))
        account.password = hasher.encode(password, hasher.salt(), _HASH_ITERATIONS)
        account.save(update_fields=["password"])
    return passwords
