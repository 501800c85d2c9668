"""Runs the real command, with a data folder of its own."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Shisui:
    launcher = ()  # a command that runs it, such as one that limits its memory

    def __init__(self, folder, **variables):
        """`variables` are added to the command's environment, each by its full name."""
        self.folder, self.variables = folder, variables

    @property
    def environment(self):
        return {**os.environ, "SHISUI_DATA": str(self.folder), **self.variables}

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [*self.launcher, sys.executable, "-m", "shisui", *map(str, arguments)],
            env=self.environment,
            encoding="utf-8",
            start_new_session=True,
            **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )

    def __call__(self, *arguments, status=0, typed=""):
        process = self.start(*arguments)
        stdout, stderr = process.communicate(typed, timeout=180)
        assert "Traceback" not in stderr, stderr
        assert process.returncode == status, stderr
        return subprocess.CompletedProcess(arguments, status, stdout, stderr)

    def rows(self, *arguments, status=0):
        return [json.loads(line) for line in self(*arguments, status=status).stdout.split("\n") if line]

    @contextmanager
    def serving(self, command="serve", *options):
        """Yields the process, with its `url` and what it has `printed`."""
        port = free_port()
        with self.start(command, "--port", port, *options, stderr=subprocess.STDOUT) as process:
            process.url, process.printed = f"http://127.0.0.1:{port}", ""
            try:
                while "is running at" not in process.printed:
                    process.printed += process.stdout.readline()
                    assert process.poll() is None, process.printed + process.stdout.read()
                yield process
                if process.poll() is None:
                    press_ctrl_c(process)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)


def press_ctrl_c(process):
    """Returns the rest of the output, which ends only when every child process has gone."""
    os.killpg(process.pid, signal.SIGINT)
    return process.communicate(timeout=60)


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path
