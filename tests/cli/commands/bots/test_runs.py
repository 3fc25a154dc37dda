from recorded_play import tamper


def test_each_run_is_listed_with_its_seed_and_the_score_that_it_printed(upcard):
    asked = ("headless", "--rounds", 40, "--bots", "basic,mimic", "--model", "infinite", "--json")
    first, second = (upcard(*asked, "--seed", seed).json for seed in ("one", "two"))
    listed = upcard("runs", "--json").json
    assert [(run["seed"], run["seats"]) for run in listed] == [
        ("two", second["seats"]),
        ("one", first["seats"]),
    ]
    assert upcard("runs", "--run", "LAST", "--json").json == listed[:1]
    row = upcard("runs", "--db", first["db"]).out.splitlines()[2].split()
    assert row[1:6] == ["classic", "one", "basic#1", "40", f"{first['seats'][0]['ev']:+.2%}"]


def test_a_file_that_is_no_run_gets_a_warning_and_no_line(upcard, home):
    (home / "runs").mkdir(parents=True)
    (home / "runs" / "notes.db").write_text("not a database\n" * 50, encoding="utf-8")
    ran = upcard("runs", "--json")
    assert ran.json == []
    assert "notes.db is not an upcard database" in ran.err


def test_a_damaged_summary_is_refused(upcard, tmp_path):
    db = tmp_path / "run.db"
    upcard("headless", "--rounds", 1, "--model", "infinite", "--db", db)
    tamper(db, "UPDATE runs SET summary = '[]'")
    ran = upcard("runs", "--db", db)
    assert (ran.status, "summary is damaged" in ran.err) == (2, True)
