import socket
from datetime import date, timedelta

import pytest
import sqlalchemy as sql
from django.utils import timezone

from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import public_copies
from shisui.apps.federation.models import Service
from shisui.apps.federation.syncing import sync_due
from shisui.apps.search.indexing import index_pending
from shisui.engine.federate import databases
from shisui.engine.federate.asking import ask_all
from shisui.engine.federate.connecting import connected
from shisui.engine.federate.services import Fault, Question, ServiceError
from tests.support.texts import PIGS, TOMATO, WHEAT

on_sqlite = pytest.mark.parametrize("library", ["sqlite"], indirect=True)
on_servers = pytest.mark.parametrize("library", ["mysql", "postgresql"], indirect=True)


def ask(library, *words, **changes):
    question = Question(" ".join(words), tuple((word,) for word in words))
    [answer] = ask_all([library.service(**changes).setup], question, 20)
    return answer if isinstance(answer, ServiceError) else [found.title for found in answer]


def sync():
    Service.objects.update(due_at=timezone.now())
    sync_due()
    index_pending()
    return sorted(public_copies().values_list("title", flat=True))


def test_a_table_is_connected_by_its_form_and_understands_a_question(library, submit, outside):
    library.add(
        (1, "蔬菜问答", "<p>番茄要<b>整枝</b>，电话13812345678</p>"), (2, *TOMATO, date(2026, 3, 5)), (3, *PIGS)
    )
    submit(f"/services/add/{library.kind}/", **library.settings, link_field="id", link_pattern="http://a.test/{value}")
    first, second = outside("西红柿怎么整枝")["hits"]
    assert (first["title"], first["url"], first["published"]) == (TOMATO[0], "http://a.test/2", "2026-03-05")
    assert second["snippet"] == "番茄要整枝，电话138******78"


def test_wildcards_and_quotes_are_only_text(library):
    titles = ["100%纯", "100克纯", "a_b", "acb", "it's", "x\\y", "p/q"]
    library.add(*((number, title, None) for number, title in enumerate(titles)))
    for typed, wanted in {"0%纯": 0, "A_B": 2, "'": 4, "\\": 5, "/": 6}.items():
        assert ask(library, typed) == [titles[wanted]]
    assert ask(library, "' OR 1=1 --", "🌽") == []


def test_the_connection_cannot_write(library):
    with pytest.raises(ServiceError) as refused, connected(library.service().setup, 20) as link:
        link.execute(library.table.delete())
    assert refused.value.detail in ("SQLITE_READONLY", "1792", "25006")


def test_the_database_stops_a_long_statement(library):
    library.add(*((number, "题", "") for number in range(300)))
    ids = [library.table.alias().c.id for _ in range(4)]
    tables = ids[0].table
    for column in ids[1:]:
        tables = tables.join(column.table, column + ids[0] >= 0)
    with pytest.raises(ServiceError) as stopped, connected(library.service().setup, 0.3) as link:
        link.execute(sql.select(sql.func.sum(sum(ids))).select_from(tables)).all()
    assert stopped.value.fault is Fault.TIMED_OUT


def test_names_that_the_schema_lacks_are_answered_with_those_it_has(library):
    error = ask(library, "麦", records=f"{library.table.name}; SELECT 1")
    assert error.fault is Fault.NO_TABLE
    assert library.table.name in error.detail
    assert ask(library, "麦", text_field="1+1").detail == "1+1 → id, 标题, body text, order"


@on_servers
def test_a_wrong_account_database_or_port_is_told_apart(library):
    assert ask(library, "麦", username="no_such_user", secret="示例口令").fault is Fault.DENIED
    assert ask(library, "麦", database="no_such_database").fault is Fault.NO_DATABASE
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert ask(library, "麦", address="127.0.0.1", port=closed.getsockname()[1]).fault is Fault.UNREACHABLE


@on_sqlite
def test_our_own_database_is_refused_under_any_name(library, settings, submit, tmp_path_factory):
    own, elsewhere = tmp_path_factory.mktemp("data") / "shisui.sqlite3", tmp_path_factory.mktemp("links")
    settings.DATA_DIR = own.parent
    own.touch()
    (elsewhere / "soft").symlink_to(own)
    (elsewhere / "hard").hardlink_to(own)
    for path in (own, elsewhere / "soft", elsewhere / "hard"):
        assert ask(library, "麦", address=str(path)).fault is Fault.OWN_DATABASE
        assert "address" in submit("/services/add/sqlite/", address=path).context["form"].errors


def test_a_sync_follows_additions_changes_and_removals(library, submit, monkeypatch):
    monkeypatch.setattr(databases, "_BATCH", 2)
    library.add((3, *WHEAT), (1, *PIGS), (2, *TOMATO))
    submit(f"/services/add/{library.kind}/", **library.settings, sync_hours=6)
    assert sync() == sorted([WHEAT[0], PIGS[0], TOMATO[0]])
    library.run(library.table.update().where(library.table.c.id == 3).values({"标题": "小麦新标题"}))
    library.run(library.table.delete().where(library.table.c.id == 1))
    assert sync() == sorted(["小麦新标题", TOMATO[0]])
    library.add((1, *PIGS))
    assert sync() == sorted(["小麦新标题", PIGS[0], TOMATO[0]])
    assert Document.objects.count() == 3
    assert Service.objects.get().due_at > timezone.now() + timedelta(hours=5)


@on_sqlite
def test_a_sync_that_fails_withdraws_nothing_and_a_leased_one_is_left_alone(library, submit):
    library.add((1, *WHEAT))
    submit("/services/add/sqlite/", **library.settings, sync_hours=6)
    Service.objects.update(leased_until=timezone.now() + timedelta(minutes=1))
    assert sync() == []
    Service.objects.update(leased_until=timezone.now())
    assert sync() == [WHEAT[0]]
    library.add((1, *PIGS))
    assert sync() == [WHEAT[0]]
    assert Service.objects.get().fault == Fault.BAD_KEY


@on_sqlite
def test_a_bought_database_reaches_only_its_roles_when_synced(library, submit, outside, client_as):
    library.add((1, *WHEAT))
    settings = library.settings | {"sync_hours": 6}
    assert "roles" in submit("/services/add/sqlite/", **settings, roles=["farmer"]).context["form"].errors
    submit("/services/add/sqlite/", **settings, roles=["farmer", "editor"])
    service = Service.objects.get()
    service.source.visibility = "published"
    service.source.save()
    assert sync() == []
    assert [hit["title"] for hit in outside("小麦", "farmer")["hits"]] == [WHEAT[0]]
    for role in (None, "member"):
        for path in ("/search", "/api/search", "/search/outside", "/api/federated-search", "/directory/", "/browse/"):
            page = client_as(role).get(path, {"q": "小麦", "facets": 1}).text
            assert service.name not in page
            assert "扬花期" not in page
    submit(service.get_absolute_url(), **settings)
    assert sync() == [WHEAT[0]]
    submit(f"/services/{service.pk}/remove/", confirmed=1)
    assert (sync(), Document.objects.count()) == ([], 1)
