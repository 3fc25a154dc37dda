import pytest
from fault_simulation import simulate

from upcard.server.tables.record import TableRecord


@pytest.mark.parametrize("seed", range(3))
async def test_no_fault_loses_a_chip_or_changes_a_card(seed):
    counts = await simulate(seed, 80)
    assert counts["rounds"] >= 80
    assert all(counts[fault] for fault in ("crash", "drop", "repeat", "stale_decision"))


async def test_a_seed_gives_the_same_run():
    assert await simulate(7, 20) == await simulate(7, 20)


async def test_the_auditor_notices_a_server_that_keeps_no_journal(monkeypatch):
    monkeypatch.setattr(TableRecord, "journal", lambda *_: None)
    with pytest.raises((AssertionError, AttributeError)):
        await simulate(0, 80)
