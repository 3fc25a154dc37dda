"""The manual's examples run, and its links lead somewhere."""

import asyncio
import doctest
import re
import shlex
import sys
from pathlib import Path

import click
import pytest

from upcard import protocol
from upcard.cli.main import COMMANDS
from upcard.cli.main import upcard as root
from upcard.engine.rules.features import FEATURES
from upcard.server.config import TableConfig, load_config

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / f"{name}.md" for name in ("README", "CONTRIBUTING", "CHANGELOG")]
PAGES += sorted((ROOT / "docs").glob("*.md"))

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def words_of(line):
    """An `upcard` command's arguments, and the file that it is sent to."""
    words = shlex.split(line.partition(" #")[0])
    words = words[words.index("upcard") + 1 :]
    end = next((at for at, word in enumerate(words) if word in (">", "|", "&")), len(words))
    return words[:end], words[end + 1] if words[end : end + 1] == [">"] else None


def parse(words):
    """Raises on a command or a flag that does not exist."""
    command, context = root, click.Context(root)
    if not words or words[0].startswith("-"):
        words = ["play", *words]
    while isinstance(command, click.Group):
        command, words = command.get_command(context, words[0]), words[1:]
        assert command
    command.make_parser(click.Context(command)).parse_args(list(words))


@each_page
def test_console_examples_run_and_print_what_is_shown(page, upcard, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for source in blocks(page, "(?:python|toml)"):
        if named := re.match(r"# (\S+\.(?:py|toml))\n", source):
            Path(named[1]).write_text(source, encoding="utf-8")
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        words, target = words_of(line)
        ran = upcard(*words)
        assert ran.status == 0, f"{line}: {ran.err}"
        if target:
            Path(target).write_text(ran.out, encoding="utf-8")
        printed = " ".join((ran.out + ran.err).split())
        for part in re.split(r"\.\.\.|\n", shown):
            assert " ".join(part.split()) in printed, f"{line} does not print {part!r}"


@each_page
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(examples).failed


@each_page
def test_shell_examples_name_real_commands_and_flags(page):
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if re.match(r"(.* \| )?upcard\b", line):
            parse(words_of(line)[0])


@each_page
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_links_every_page_and_names_every_command():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if page.name not in readme] == []
    assert [name for name in COMMANDS if f"`{name}`" not in readme] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example_that_parses(upcard, name):
    examples = re.findall(rf"^ +(upcard {name}\b.*)", upcard(name, "--help").out, re.MULTILINE)
    assert examples
    for example in examples:
        parse(words_of(example)[0])


def test_the_protocol_page_names_every_message_and_feature():
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    kinds = (*protocol.AnyRequest.__args__, *protocol.Message.__args__)
    tags = [kind.__struct_config__.tag for kind in kinds]
    assert [name for name in (*tags, *FEATURES) if f"`{name}`" not in page] == []


async def test_the_protocol_pages_client_plays_a_round(serve):
    server = await serve(TableConfig(variant="classic"), cards="5 6 6 10 K K")
    (client,) = blocks(ROOT / "docs" / "protocol.md", "python")
    url = server.url.replace("http", "ws") + "/ws"
    run = await asyncio.create_subprocess_exec(
        sys.executable, "-c", client, url, stdout=asyncio.subprocess.PIPE
    )
    assert (await asyncio.wait_for(run.communicate(), 60))[0].strip() == b"Net: 2.0"


def test_the_hosting_pages_configuration_loads(tmp_path):
    (text,) = blocks(ROOT / "docs" / "hosting.md", "toml")
    (tmp_path / "server.toml").write_text(text)
    assert load_config(tmp_path / "server.toml").trusted_proxies == ("127.0.0.1",)
