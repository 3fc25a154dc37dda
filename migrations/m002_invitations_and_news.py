"""Tournaments, invitations, players' news and progress, and names as Unicode compares them."""

from sqlite_utils import Database

from ..files.names import name_key, name_look

SCHEMA = """
ALTER TABLE accounts ADD COLUMN look TEXT;

CREATE INDEX accounts_look ON accounts (look);

ALTER TABLE tables ADD COLUMN door TEXT NOT NULL DEFAULT '{}';

ALTER TABLE tables ADD COLUMN invited_until INTEGER;

CREATE INDEX tables_invited ON tables (invited_until) WHERE invited_until IS NOT NULL;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    maker TEXT,                             -- none for one of the configuration's
    rules TEXT NOT NULL,                    -- JSON, as are the next three
    settings TEXT NOT NULL,
    state TEXT NOT NULL,                    -- its entrants, and each stage's seats and stacks
    door TEXT NOT NULL,
    listed INTEGER NOT NULL
);

ALTER TABLE tables ADD COLUMN tournament INTEGER REFERENCES tournaments;

CREATE INDEX tables_tournament ON tables (tournament) WHERE tournament IS NOT NULL;

CREATE TABLE news (                         -- what a player has yet to be told
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    text TEXT NOT NULL,
    expires INTEGER
);

CREATE INDEX news_account ON news (account);

CREATE TABLE attempts (                     -- a learner's answers
    account INTEGER NOT NULL REFERENCES accounts,
    at INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (account, at)
) WITHOUT ROWID;

CREATE TABLE count_verdicts (               -- decisions that a player had graded by their count
    round INTEGER NOT NULL,                 -- not yet settled when this is written
    step INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (round, step)
) WITHOUT ROWID;

UPDATE accounts SET key = '#' || id WHERE key != name;

PRAGMA user_version = 2;
"""


def invitations_and_news(db: Database) -> None:
    for statement in SCHEMA.split(";\n\n"):
        db.conn.execute(statement)
    signing_in = (
        "SELECT name FROM accounts WHERE kind IN ('person', 'bot') AND NOT instr(name, '#')"
    )
    for (name,) in db.conn.execute(signing_in).fetchall():
        db.conn.execute("UPDATE accounts SET look = ? WHERE name = ?", [name_look(name), name])
        # Of two names that now share a key, the later goes on being found by its very spelling.
        rekey = "UPDATE OR IGNORE accounts SET key = ? WHERE name = ?"
        db.conn.execute(rekey, [name_key(name), name])
