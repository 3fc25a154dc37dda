import re
from pathlib import Path

ROOT = Path(__file__).parents[2]

SOURCES = [*ROOT.glob("server/**/*.py"), ROOT / "engine/play/table.py", ROOT / "store/accounts.py"]

FOR_THE_HOST = {"port_in_use", "cannot_listen", "bad_certificate"}
FORESTALLED = {"in_round", "betting_closed"}
"""The engine's, which the server's own checks come before."""


def test_the_protocol_page_has_every_code_that_a_client_can_get():
    text = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    codes = set(re.findall(r'(?:Refusal|Goodbye|Left|Notice)\(\s*"(\w+)"', text))
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    assert codes - set(re.findall(r"`(\w+)`", page)) == FOR_THE_HOST | FORESTALLED
