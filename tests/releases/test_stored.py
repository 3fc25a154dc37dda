"""What each release stored still opens, and what its clients said is still answered."""

import json
import shutil

import pytest
from live import RawClient
from promises import holds
from record_release import RELEASES, serving

from upcard import Rules
from upcard import protocol as p
from upcard.clients.connection.sign_ins import SignIns
from upcard.coach.progress import Learner
from upcard.coach.progress_file import load_progress

FIRST, *LATER = sorted(RELEASES.iterdir())

after_the_first = pytest.mark.parametrize("release", LATER, indirect=True, ids=lambda to: to.name)


@pytest.fixture(params=[FIRST, *LATER], ids=lambda folder: folder.name)
def release(request, home, monkeypatch):
    shutil.copytree(request.param / "home", home)
    monkeypatch.chdir(home)
    return request.param


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_a_lost_key_item_or_value_is_noticed():
    then = [{"a": 1}, {"a": 2}]
    assert holds([{"a": 1, "new": 0}, {"a": 9}, {"a": 2}], then)
    assert not any(holds(now, then) for now in (then[:1], then[::-1], [{"a": 1}, {"b": 2}]))


def test_its_database_opens_whole_and_commands_print_what_they_did(release, upcard):
    for command, printed in lines(release / "commands.jsonl"):
        assert holds(upcard(*command.split(), "--json").json, printed), command


async def test_its_interrupted_round_resumes_and_its_client_is_served(release, home, upcard):
    async with serving(home / "upcard.db", 2) as server:
        socket = (await RawClient.open(server.url)).socket
        for exchange in lines(release / "conversation.jsonl"):
            await socket.send(json.dumps(exchange["send"]))
            received = []
            while not any(message.get("re") == exchange["send"]["id"] for message in received):
                received += json.loads(await socket.recv())
            assert holds(received, exchange["receive"]), exchange["send"]
    assert upcard("audit").status == 0


def test_its_rule_file_sign_ins_and_drill_progress_still_load(release, home):
    assert len(Rules.load(release / "game.toml").bonus) == 9
    (address,) = json.loads((home / "sign-ins.json").read_text(encoding="utf-8"))
    assert SignIns(address).knows("bob")
    now = Learner(load_progress(home / "training.json").without_account()).lessons["classic", ""]
    stored = (home / "training.json").read_text(encoding="utf-8")
    assert now.score.asked == 5
    assert now.missed and all(f'"{hand}"' in stored for hand in now.missed)
    if release == FIRST:
        assert list(now.missed) == list(json.loads(stored)["strategy"]["classic"]["missed"])


@after_the_first
async def test_its_tournaments_answers_and_hosts_decisions_are_kept(release, home, upcard):
    async with serving(home / "upcard.db", 2) as server:
        cy = await RawClient.signed_in(server.url, "cy")
        assert len((await cy.must(p.GetAttempts())).attempts) == 3
        assert (await cy.must(p.GetTournament("cup"))).info.status == "finished"
        (final,) = (await cy.must(p.GetTournament("plate"))).tables
        await cy.must(p.Enter(final.name))
        await cy.until(lambda: cy.view.to_bet in cy.seats)
        assert cy.view.in_turn.rounds_left == 2
        await cy.must(p.LeaveTournament("plate"))
        await cy.must(p.Enter("double-exposure"))
        assert cy.seen(p.Room)[-1].paused
    assert upcard("audit").status == 0


@after_the_first
def test_its_configuration_and_stored_run_are_read(release, upcard):
    assert upcard("serve", "--config", "server.toml", "--check").status == 0
    assert upcard("audit", "--run", "last").status == 0
    assert "plan" in upcard("runs").out
