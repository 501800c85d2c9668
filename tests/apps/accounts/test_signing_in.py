import pytest

from shisui.apps.accounts.first_administrator import setup_path
from shisui.apps.accounts.forms import ChangePasswordForm
from shisui.apps.accounts.models import Role, User

pytestmark = pytest.mark.django_db
PASSWORD = "a sample password"


def account(username, password=PASSWORD, **more):
    return {"username": username, "password1": password, "password2": password, **more}


def test_the_setup_link_creates_one_administrator_and_then_dies(client):
    path = setup_path()
    assert client.post(path, account("first")).url == "/sources/add/"
    assert client.post(path, account("second")).status_code == 404
    assert [(user.username, user.role) for user in User.objects.all()] == [("first", Role.ADMINISTRATOR)]


def test_a_guessed_link_or_a_weak_password_creates_nobody(client):
    assert client.post("/setup/setup:1:guess/", account("first")).status_code == 404
    assert client.post(setup_path(), account("first", "12345678")).status_code == 200
    assert not User.objects.exists()


def test_an_added_editor_can_sign_in_and_review(client, client_as):
    client_as("administrator").post("/people/", account("编辑", role="editor"))
    client.post("/login/", {"username": "编辑", "password": PASSWORD})
    assert client.get("/review/").status_code == 200


def test_guessing_a_password_locks_the_account(client):
    client.post(setup_path(), account("first"))
    client.logout()
    for _ in range(10):
        client.post("/login/", {"username": "first", "password": "wrong"})
    assert client.post("/login/", {"username": "first", "password": PASSWORD}).status_code == 429


def test_changing_a_password_does_not_undo_a_suspension_made_meanwhile():
    person = User(username="sample", role=Role.EDITOR)
    person.set_password(PASSWORD)
    person.save()
    new = "another sample phrase"
    form = ChangePasswordForm(person, {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert form.is_valid()
    User.objects.update(is_active=False, role=Role.MEMBER)
    form.save()
    person.refresh_from_db()
    assert (person.is_active, person.role, person.check_password(new)) == (False, Role.MEMBER, True)
