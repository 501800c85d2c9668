"""Fuzzes a demo's API with schemathesis: `python -m fuzz.api [EXAMPLES_AN_OPERATION]`.

It runs only in a network that has nothing but loopback, so no request can make the demo reach further.
"""

import re
import socket
import subprocess
import sys
from urllib.request import urlretrieve

from tests.support.commands import Shisui

CHECKS = "not_a_server_error,response_schema_conformance"
ISSUE_TOKEN = """
from shisui.site.startup import open_installation
open_installation()
from shisui.apps.accounts import models, tokens
print(tokens.issue(models.User.objects.get(username="administrator"), "fuzz"))
"""


def fuzz(examples="20"):
    with Shisui("").serving("demo") as server:
        subprocess.Popen(["cat"], stdin=server.stdout)  # shows its log, which would otherwise fill the pipe
        demo = Shisui(re.search("Data folder: (.*)", server.printed)[1])
        token = subprocess.check_output([sys.executable, "-c", ISSUE_TOKEN], env=demo.environment, text=True).strip()
        # Fetched here, as on a busy machine schemathesis gives up too soon.
        schema, _ = urlretrieve(f"{server.url}/api/openapi.json", f"{demo.folder}/openapi.json")
        run = [sys.executable, "-m", "schemathesis.cli", "run", schema, "--url", server.url, "--checks", CHECKS]
        run += ["--phases", "fuzzing", "--max-examples", examples, "--continue-on-failure", "--no-shrink"]
        run += ["--request-timeout", "120", "--suppress-health-check", "all"]
        visitor, administrator = [], ["--header", f"Authorization: Bearer {token}"]
        return max(subprocess.call(run + person, cwd=demo.folder) for person in (administrator, visitor))


if __name__ == "__main__":
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("Run it with `make fuzz-api`, which gives it a network of its own.")
    sys.exit(fuzz(*sys.argv[1:]))
