import os
import socket
import threading
import uuid
from contextlib import suppress
from types import SimpleNamespace

import paramiko
import pytest
import sqlalchemy as sql
from django.utils import timezone
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

SERVERS = {
    "mysql": os.environ.get("TEST_MYSQL_URL", "mysql+pymysql://root@127.0.0.1:3306/test"),
    "postgresql": os.environ.get("TEST_POSTGRESQL_URL", "postgresql+pg8000://postgres@127.0.0.1:5432/test"),
}


@pytest.fixture
def folder(tmp_path_factory, db):
    return tmp_path_factory.mktemp("loggers")


@pytest.fixture
def wait(monkeypatch):
    def move_clock(time):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + time)

    return move_clock


@pytest.fixture
def ftp(folder):
    class Handler(FTPHandler):
        authorizer, auth_failed_timeout, proto_cmds = DummyAuthorizer(), 0, dict(FTPHandler.proto_cmds)

        def process_command(self, command, *arguments, **options):
            made.commands.append((command, *arguments))
            super().process_command(command, *arguments, **options)

    def serve():
        while not stop.is_set():
            server.serve_forever(0.01, blocking=False, handle_exit=False)
        server.close_all()

    Handler.authorizer.add_user("logger", "sample-password", str(folder))
    server, stop = FTPServer(("127.0.0.1", 0), Handler, IOLoop()), threading.Event()
    made = SimpleNamespace(url=f"ftp://127.0.0.1:{server.address[1]}/", handler=Handler, commands=[])
    thread = threading.Thread(target=serve)
    thread.start()
    yield made
    stop.set()
    thread.join()


class SshServer(paramiko.ServerInterface):
    def __init__(self, folder, port):
        self.folder, self.url = folder, f"sftp://127.0.0.1:{port}/"
        self.key, self.offered = paramiko.ECDSAKey.generate(), []

    def get_allowed_auths(self, username):
        return "publickey,password"

    def check_auth_publickey(self, username, key):
        self.offered.append(key)
        return paramiko.AUTH_FAILED

    def check_auth_password(self, username, password):
        self.offered.append(password)
        return paramiko.AUTH_SUCCESSFUL if password == "sample-password" else paramiko.AUTH_FAILED

    def check_channel_request(self, kind, number):
        return paramiko.OPEN_SUCCEEDED


class SftpFiles(paramiko.SFTPServerInterface):
    def __init__(self, server):
        self.at = lambda path: server.folder / path.lstrip("/")

    def list_folder(self, path):
        return [paramiko.SFTPAttributes.from_stat(each.stat(), each.name) for each in self.at(path).iterdir()]

    def stat(self, path):
        found = self.at(path)
        return paramiko.SFTPAttributes.from_stat(found.stat()) if found.exists() else paramiko.SFTP_NO_SUCH_FILE

    def open(self, path, flags, attributes):
        handle = paramiko.SFTPHandle(flags)
        handle.readfile = self.at(path).open("rb")
        return handle


@pytest.fixture
def sftp(folder):
    def serve():
        with suppress(OSError):
            while True:
                transport = paramiko.Transport(listener.accept()[0])
                transport.add_server_key(server.key)
                transport.set_subsystem_handler("sftp", paramiko.SFTPServer, SftpFiles)
                transport.start_server(threading.Event(), server)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = SshServer(folder, listener.getsockname()[1])
        threading.Thread(target=serve, daemon=True).start()
        yield server
        listener.shutdown(socket.SHUT_RDWR)


@pytest.fixture(params=["sqlite", *SERVERS])
def vendor(request, folder):
    """A vendor's table in a real database, with names that need quoting."""
    system = request.param
    engine = sql.create_engine(SERVERS.get(system) or f"sqlite:///{folder / '厂家.db'}", poolclass=sql.NullPool)
    try:
        engine.connect().close()
    except sql.exc.DBAPIError:
        pytest.skip(f"no {system} server; set TEST_{system.upper()}_URL")
    table = sql.Table(
        f"Shisui log-{uuid.uuid4().hex}",
        sql.MetaData(),
        sql.Column("id", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("采集 时间", sql.DateTime),
        sql.Column("温度", sql.Numeric(6, 2, asdecimal=False)),
        mysql_charset="utf8mb4",
    )

    def run(statement):
        with engine.begin() as connection:
            connection.execute(statement)

    url = engine.url
    options = {"host": url.database}
    if system != "sqlite":
        options = {"host": url.host, "port": url.port, "database": url.database, "username": url.username}
    table.create(engine)
    yield SimpleNamespace(
        options={"system": system, "table": table.name, "secret": url.password or ""}
        | {name: value for name, value in options.items() if value},
        table=table,
        run=run,
        add=lambda rows: run(table.insert().values(list(rows))),
    )
    table.drop(engine)
