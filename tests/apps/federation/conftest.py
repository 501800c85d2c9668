import json
import os
import uuid

import pytest
import sqlalchemy as sql

from shisui.apps.federation import pacing
from shisui.apps.federation.models import Service

SERVERS = {
    "mysql": os.environ.get("TEST_MYSQL_URL", "mysql+pymysql://root@127.0.0.1:3306/test"),
    "postgresql": os.environ.get("TEST_POSTGRESQL_URL", "postgresql+pg8000://postgres@127.0.0.1:5432/test"),
}


@pytest.fixture(autouse=True)
def nothing_remembered(db):
    pacing.replies.clear()


class Library:
    """A table of articles in a real database."""

    def __init__(self, kind, engine):
        self.kind, self.engine, url = kind, engine, engine.url
        self.table = sql.Table(
            f"Shisui_{uuid.uuid4().hex}",
            sql.MetaData(),
            sql.Column("id", sql.Integer),
            sql.Column("标题", sql.String(200)),
            sql.Column("body text", sql.Text),
            sql.Column("order", sql.Date),
            mysql_charset="utf8mb4",
        )
        server = {"port": url.port, "database": url.database, "username": url.username, "secret": url.password or ""}
        self.settings = {
            "name": "示例文献库",
            **({"address": url.database} if kind == "sqlite" else {"address": url.host, **server}),
            "records": self.table.name,
            "key_field": "ID",
            "title_field": "标题",
            "text_field": "body text",
            "date_field": "order",
        }

    def run(self, statement):
        with self.engine.begin() as connection:
            connection.execute(statement)

    def add(self, *rows):
        self.run(self.table.insert().values([(*row, None)[:4] for row in rows]))

    def service(self, **changes):
        return Service(kind=self.kind, is_proven=True, **self.settings | changes)


@pytest.fixture(params=["sqlite", *SERVERS])
def library(request, tmp_path_factory):
    url = SERVERS.get(request.param) or f"sqlite:///{tmp_path_factory.mktemp('outside') / '文献 #1.db'}"
    made = Library(request.param, sql.create_engine(url, poolclass=sql.NullPool))
    try:
        made.engine.connect().close()
    except sql.exc.DBAPIError:
        pytest.skip(f"no {request.param} server; set TEST_{request.param.upper()}_URL")
    made.table.create(made.engine)
    yield made
    made.table.drop(made.engine)


@pytest.fixture
def partner(start_website):
    """Connects a JSON service that finds these titles and links, or answers as `page` does."""

    def connect(name, *results, page=None, **settings):
        site = start_website()
        site.otherwise = page or json.dumps({"list": [{"title": title, "url": url} for title, url in results]})
        address = site.url + "find?q={query}"
        site.service = Service.objects.create(kind="json", name=name, address=address, is_proven=True, **settings)
        return site

    return connect


@pytest.fixture
def outside(client_as):
    return lambda typed, role=None: client_as(role).get("/api/federated-search", {"q": typed}).json()


@pytest.fixture
def submit(client_as):
    usual = {"name": "示例服务", "encoding": "utf-8", "requests_a_minute": 30, "sync_hours": 0, "trial": "小麦"}
    return lambda path, **fields: client_as("administrator").post(path, usual | fields)
