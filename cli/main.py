"""Finds the subcommand, and turns a refusal into a message and exit status 2."""

import ast
import io
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from ..refusal import Refusal, quote, suggest
from .shared.interrupts import losing_no_interrupt

_GROUPS = {
    "playing": ("Play", ("play", "join")),
    "learning": ("Get better", ("review", "train", "progress")),
    "studying": ("Study a game", ("hint", "chart", "odds", "indices", "ramp", "deal", "variants")),
    "bots": ("Test bots and strategies", ("simulate", "headless", "runs", "tournament", "bot")),
    "rounds": ("Look back", ("history", "replay", "leaderboard", "export")),
    "hosting": ("Host", ("serve", "account", "backup", "audit")),
}
"""Each folder of `commands/`, with its heading in the help and its commands."""

COMMANDS = {name: folder for folder, (_, names) in _GROUPS.items() for name in names}


class Commands(click.Group):
    """Imports a subcommand's module only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(f"There is no command {quote(cmd_name)}. {suggest(cmd_name, COMMANDS)}")
        module = import_module(f".commands.{COMMANDS[cmd_name]}.{cmd_name}", __package__)
        return getattr(module, cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """From their sources, since importing them all would take most of a second."""
        widest = max(map(len, COMMANDS))
        room = formatter.width - 4 - widest
        for heading, names in _GROUPS.values():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(widest), _summary(name, room)) for name in names])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", *args]
        return super().parse_args(ctx, args)


def _summary(name: str, width: int) -> str:
    source = Path(__file__).parent / "commands" / COMMANDS[name] / f"{name}.py"
    functions = (
        each for each in ast.parse(source.read_bytes()).body if type(each) is ast.FunctionDef
    )
    help = next(ast.get_docstring(each) for each in functions if each.name == name)
    return click.Command(name, help=help).get_short_help_str(width)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="upcard")
def upcard() -> None:
    """Play-money blackjack for people and bots, with an exact solver.

    With no command, it seats you at a table with bots.

    \b
    Examples:
      upcard
      upcard hint "10 6" --up 10
    """


def main() -> None:
    _prepare_streams()
    try:
        with losing_no_interrupt():
            status = upcard.main(prog_name="upcard", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = 2
    except Refusal as refusal:
        click.echo(f"Error: {refusal}", err=True)
        status = 2
    except (click.Abort, KeyboardInterrupt) as stop:
        if isinstance(stop.__cause__, EOFError):
            # click takes any file that ends too soon for a Ctrl-D.
            raise stop.__cause__ from None
        status = 130
    except BrokenPipeError:
        # Or Python's last flush would complain too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        click.echo(f"Error: {where}{error.strerror or error}", err=True)
        status = 2
    sys.exit(status or 0)


def _prepare_streams() -> None:
    # Python has None for one that the caller closed.
    for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal cannot show must not end the command.
            stream.reconfigure(errors="replace")
