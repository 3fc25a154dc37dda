"""Other releases, each run in processes of its own: the first, and made-up next ones."""

import asyncio
import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

RELEASED = "222e64073385faa831525ac9d3b629d9b237577c"
"""The commit of 1.0.0."""


class Install:
    """A folder that holds an `upcard`, which comes before ours on the import path."""

    def __init__(self, site, **variables):
        self.site, self._variables = site, variables | {"PYTHONPATH": str(site)}

    async def start(self, *args):
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        variables = os.environ | self._variables
        return await asyncio.create_subprocess_exec(
            sys.executable, "-P", *args, env=variables, stderr=subprocess.STDOUT, **pipes
        )

    async def python(self, *args, typed=""):
        """Its status, and all that it printed."""
        process = await self.start(*args)
        try:
            printed, _ = await asyncio.wait_for(process.communicate(typed.encode()), 120)
        finally:
            await end(process)
        return process.returncode, printed.decode()

    async def upcard(self, *args, typed=""):
        return await self.python("-m", "upcard", *map(str, args), typed=typed)


async def end(process):
    if process.returncode is None:
        process.kill()
        await process.wait()


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """Built as a wheel, from the repository's history."""
    command = ["git", "-C", ROOT, "archive", "--format=zip", RELEASED]
    export = shutil.which("git") and subprocess.run(command, capture_output=True).stdout
    if not export:
        pytest.skip("The released commit is not in this checkout's history.")
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    zipfile.ZipFile(io.BytesIO(export)).extractall(source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-P", "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(site)
    install = Install(site, XDG_CACHE_HOME=str(site / "cache"))
    install.surface = (source / "tests/fixtures/surface.txt").read_text(encoding="utf-8")
    return install


@pytest.fixture
async def next_release(tmp_path):
    """`await next_release(config, *edits)` serves today's source with its rules.py edited."""
    async with contextlib.AsyncExitStack() as stack:

        async def serve(config, *edits):
            install = Install(tmp_path / "next")
            # The rest is found where it is, so that its compiled kernels serve.
            shutil.copytree(ROOT / "engine", install.site / "upcard/engine")
            top = (ROOT / "__init__.py").read_text(encoding="utf-8")
            top = f"__path__.append({str(ROOT)!r})\n{top}"
            (install.site / "upcard/__init__.py").write_text(top, encoding="utf-8")
            rules = install.site / "upcard/engine/rules/rules.py"
            for old, new in edits:
                text = rules.read_text(encoding="utf-8")
                assert text.count(old) == 1
                rules.write_text(text.replace(old, new), encoding="utf-8")
            (tmp_path / "next.toml").write_text(f"port = 0\npace = 0\n{config}", encoding="utf-8")
            server = await install.start(
                "-m", "upcard", "serve", "--config", tmp_path / "next.toml"
            )
            stack.push_async_callback(end, server)
            said = await asyncio.wait_for(server.stdout.readuntil(b"Ctrl-C"), 60)
            install.url = re.search(r"http://\S+", said.decode())[0]
            return install

        yield serve
