"""Reads an export, and holds it to what `history` and `review` say of the same rounds."""

import sqlite3
from collections import Counter
from contextlib import closing


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        return [dict(row) for row in db.execute(sql)]


def export_agrees(upcard, db, model="infinite"):
    """Returns the export's path."""
    file, where = db.with_name(f"{db.stem}-export.db"), ("--db", db, "--model", model)
    counts = upcard("export", file, *where, "--json").json
    for table in ("rounds", "hands", "decisions", "side_bets"):
        assert query(file, f"SELECT count(*) AS n FROM {table}") == [{"n": counts[table]}]
    assert query(file, "PRAGMA foreign_key_check") == []
    listed = upcard("history", "--db", db, "--json", "--limit", 9999).json[::-1]
    _hands_agree(file, listed)
    for hand in query(file, "SELECT id, round_id, player, actions FROM hands"):
        own = query(file, f"SELECT * FROM decisions WHERE hand_id = {hand['id']}")
        assert {(d["round_id"], d["player"]) for d in own} <= {(hand["round_id"], hand["player"])}
        assert Counter(d["action"] for d in own) <= Counter(hand["actions"].split())
    decisions = query(file, "SELECT * FROM decisions WHERE tournament IS NULL ORDER BY id")
    for name in {
        row["player"] for row in query(file, "SELECT * FROM hands WHERE tournament ISNULL")
    }:
        verdicts = upcard("review", *where, "--player", name, "--each", "--json").json["verdicts"]
        same = "action", "best", "cost", "grade"
        assert [
            (v["round"], v["hand"], " ".join(v["cards"]), *map(v.get, same))
            for v in sorted(verdicts, key=lambda verdict: verdict["round"])
        ] == [
            (d["round_id"], d["situation"], d["cards"], *map(d.get, same))
            for d in decisions
            if d["player"] == name
        ]
    return file


def _hands_agree(file, listed):
    same = "total", "outcome", "stake", "free", "net"
    assert [
        (h["round_id"], h["seat"], h["player"], h["cards"], *map(h.get, same))
        for h in query(file, "SELECT * FROM hands ORDER BY id")
    ] == [
        (played["id"], seat["seat"], seat["name"], " ".join(h["cards"]), *map(h.get, same))
        for played in listed
        for seat in played["seats"]
        for h in seat["hands"]
    ]
    nets = {each["id"]: round(sum(seat["net"] for seat in each["seats"]), 2) for each in listed}
    parts = "SELECT round_id, net FROM hands UNION ALL SELECT round_id, net FROM side_bets"
    added = query(file, f"SELECT round_id, round(sum(net), 2) AS net FROM ({parts}) GROUP BY 1")
    assert {row["round_id"]: row["net"] for row in added} == nets
    assert {row["id"]: row["net"] for row in query(file, "SELECT * FROM rounds")} == nets
