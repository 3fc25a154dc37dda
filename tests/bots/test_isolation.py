"""Nothing that a bot is handed reaches shared state, and its file runs only where it plays."""

import asyncio
import os
import sys
from typing import get_args

import pytest
from live import RawClient
from msgspec import inspect
from own_bots import write_bot

from upcard import Card, Refusal, Rules, Solver, events
from upcard.bots import seat
from upcard.engine.cards import parse_cards
from upcard.engine.play.proof import proven_shoe
from upcard.lab.headless.table import BotTable
from upcard.lab.plan import Plan
from upcard.server.config import TableConfig, load_config
from upcard.server.workers import Worker
from upcard.solver.questions import turn_for

TIDY = """
    def side_bets(self): return {"perfect_pairs": 1}
    def see_event(self, event): pass
"""
VANDAL = """
    def __init__(self):
        self.rules.side_bets["perfect_pairs"].clear()
        self.solver.rules.side_bets.clear()
    def side_bets(self): return {"perfect_pairs": 1}
    def act(self, turn):
        advice = self.solver.price(turn)
        advice.evs.clear()
        self.solver.model = self.solver.rules = self.solver.best = None
        return advice.best
    def see_event(self, event):
        for each in (event, *getattr(event, "wagers", ())):
            for name in ("side_bets", "balances"):
                getattr(each, name, {}).clear()
"""
WITNESS = """
    def __init__(self): self.seen = []
    def see_event(self, event): self.seen.append(repr(event))
"""


def test_a_bot_that_changes_all_that_it_is_handed_changes_nothing_for_the_table(tmp_path):
    def evening(body, folder):
        folder.mkdir()
        bots = (write_bot(folder, body), write_bot(folder, WITNESS, "Witness"), "hilo", "basic")
        plan = Plan(Rules.load("classic"), bots, 1, "1", "infinite")
        table = BotTable(plan, bots, "1")
        rounds = [table.play_round(proven_shoe(plan.rules, b"", str(n), ())) for n in range(60)]
        return rounds, table._seats[2].bot.seen

    assert evening(TIDY, tmp_path / "tidy") == evening(VANDAL, tmp_path / "vandal")


def test_changing_an_answer_changes_no_later_one():
    solver = Solver(Rules(), "infinite")
    turn = turn_for(solver.rules, parse_cards("10 6"), Card("10"))
    before = dict(solver.price(turn).evs)
    solver.price(turn).evs.clear()
    assert solver.price(turn).evs == before != {}


@pytest.mark.parametrize("name", ["points", "mine"])
def test_a_card_cannot_be_changed_or_marked(name):
    with pytest.raises(AttributeError, match="cannot be changed"):
        setattr(Card("AS"), name, 11)
    assert getattr(Card("AS"), name, 1) == 1


def test_every_event_that_could_be_changed_is_one_that_is_copied():
    def can_change(kind):
        if isinstance(kind, inspect.StructType):
            return any(can_change(field.type) for field in kind.fields)
        if isinstance(kind, inspect.VarTupleType):
            return can_change(kind.item_type)
        return isinstance(kind, inspect.DictType | inspect.CollectionType)

    changeable = {kind for kind in get_args(events.Event) if can_change(inspect.type_info(kind))}
    assert changeable == set(seat._WITH_DICTS)


@pytest.fixture
def telltale(tmp_path):
    """A bot's spec, and a way to learn which processes loaded it and which it played in."""
    note = "def note(what):\n    open(f'{__file__}.{what}.{os.getpid()}', 'w').close()"
    above = f"import os\n{note}\nnote('loaded')"
    spec = write_bot(tmp_path, "def bet(self): note('played'); return 1", above=above)
    return spec, lambda what: {int(path.suffix[1:]) for path in tmp_path.glob(f"*.py.{what}.*")}


async def test_a_server_loads_a_hosts_bot_only_where_it_plays(serve, telltale, tmp_path):
    spec, processes = telltale
    text = f"[[tables]]\nname = 't'\nmodel = 'infinite'\nbots = ['{spec}']"
    (tmp_path / "server.toml").write_text(text, encoding="utf-8")
    (table,) = load_config(tmp_path / "server.toml").tables
    assert not processes("loaded")
    server = await serve(table, worker=Worker)
    await (await RawClient.signed_in(server.url, "ann", "t")).play_round()
    assert processes("loaded") == processes("played") - {os.getpid()} != set()


@pytest.mark.parametrize("command", ["headless --rounds 9 --plot net.png", "play --pace 0"])
async def test_a_command_loads_a_bot_only_where_it_plays(command, telltale, tmp_path, monkeypatch):
    spec, processes = telltale
    monkeypatch.chdir(tmp_path)
    words = ("-m", "upcard", *command.split(), "--model", "infinite", "--bots", spec)
    run = await asyncio.create_subprocess_exec(
        sys.executable, *words, stdin=asyncio.subprocess.PIPE
    )
    await asyncio.wait_for(run.communicate(b"bet 1\nstand\n"), 60)
    assert run.returncode == 0
    assert processes("loaded") == processes("played") - {run.pid} != set()


BROKEN = [
    ("Wrong", "", "no bot 'Wrong'"),
    ("MyBot", "1 / 0", "ZeroDivisionError"),
    ("MyBot", "import os; os._exit(3)", "status 3"),
]


@pytest.mark.parametrize(("name", "above", "words"), BROKEN)
async def test_a_bot_that_cannot_load_stops_a_server_before_it_starts(
    serve, tmp_path, name, above, words
):
    spec = write_bot(tmp_path, "pass", above=above).replace(":MyBot", f":{name}")
    with pytest.raises(Refusal, match=words):
        await serve(TableConfig(bots=(spec,)), worker=Worker)
    assert not (tmp_path / "live.db").exists()


@pytest.mark.parametrize(("name", "above", "words"), BROKEN)
def test_a_bot_that_cannot_load_stops_a_run_before_it_starts(
    upcard, tmp_path, home, name, above, words
):
    spec = write_bot(tmp_path, "pass", above=above).replace(":MyBot", f":{name}")
    ran = upcard("headless", "--bots", spec, "--model", "infinite")
    assert (ran.status, words in ran.err, "The run stopped" in ran.err) == (2, True, False)
    assert not list(home.glob("runs/*"))
