import runpy
from pathlib import Path


def test_the_scripts_are_type_checked_against_todays_protocol():
    writer = runpy.run_path(str(Path(__file__).with_name("wire_types.py")))
    written = writer["TARGET"].read_text(encoding="utf-8")
    assert written == writer["declarations"](), "Run python tests/clients/web/wire_types.py"
