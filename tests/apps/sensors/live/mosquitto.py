import getpass
import os
import shutil
import socket
import subprocess

import pytest
from paho.mqtt import publish

from tests.apps.sensors.live.devices import eventually
from tests.support.commands import free_port

PROGRAM = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
USER = {"username": "sample", "password": "示例 secret"}


class Mosquitto:
    """A real broker that demands a password, and keeps its sessions over a restart."""

    def __init__(self, folder):
        if not PROGRAM:
            pytest.skip("needs mosquitto")
        self.folder, self.port, self.tls_port = folder, free_port(), free_port()
        self.run("mosquitto_passwd", "-c", "-b", "passwords", *USER.values())
        self.run(
            *("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"),
            *(
                "-keyout",
                "key.pem",
                "-out",
                "own.pem",
                "-subj",
                "/CN=sample",
                "-addext",
                "subjectAltName=DNS:localhost",
            ),
        )
        self.certificate = (folder / "own.pem").read_text()
        (folder / "conf").write_text(
            f"user {getpass.getuser()}\npassword_file passwords\npersistence true\nmax_queued_messages 100000\n"
            f"log_dest file log\nlog_type all\nlistener {self.port} 127.0.0.1\n"
            f"listener {self.tls_port} 127.0.0.1\ncertfile own.pem\nkeyfile key.pem\n"
        )

    def run(self, *command):
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def start(self):
        self.process = subprocess.Popen([PROGRAM, "-c", "conf"], cwd=self.folder)
        eventually(self._is_listening)

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.tls_port)) == 0

    def count(self, words):
        return (self.folder / "log").read_text().count(words)

    def publish(self, topic, *payloads, retain=False):
        """Returns once the broker has acknowledged them all."""
        publish.multiple([(topic, payload, 1, retain) for payload in payloads], "127.0.0.1", self.port, auth=USER)
