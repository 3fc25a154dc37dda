"""Accounts, the ledger, tables, shoes and rounds. Amounts are hundredths, times milliseconds."""

from sqlite_utils import Database

SCHEMA = """
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL UNIQUE,               -- the same for names that look alike
    kind TEXT NOT NULL CHECK (kind IN ('house', 'mint', 'person', 'bot')),
    balance INTEGER NOT NULL DEFAULT 0,     -- the sum of its transfers, so open stakes are in it
    winnings INTEGER NOT NULL DEFAULT 0,    -- the part of that won and lost in rounds
    rounds INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    signed_out INTEGER,                     -- when the host last ended its connections
    CHECK (balance >= 0 OR kind IN ('house', 'mint'))
);

CREATE INDEX accounts_signed_out ON accounts (signed_out) WHERE signed_out IS NOT NULL;

INSERT INTO accounts (id, name, key, kind)
VALUES (1, '(house)', '(house)', 'house'), (2, '(mint)', '(mint)', 'mint');

CREATE TABLE tokens (
    account INTEGER NOT NULL REFERENCES accounts,
    hash BLOB NOT NULL,
    expires INTEGER,                        -- set only on a one-time sign-in code
    PRIMARY KEY (account, hash)
) WITHOUT ROWID;

CREATE TABLE rules (
    id INTEGER PRIMARY KEY,
    json TEXT NOT NULL UNIQUE
);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    rules INTEGER NOT NULL REFERENCES rules,
    settings TEXT NOT NULL,                 -- JSON
    seats TEXT NOT NULL,                    -- JSON: the name at each seat
    open INTEGER NOT NULL
);

CREATE INDEX tables_open ON tables (id) WHERE open;

CREATE TABLE shoes (
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    secret BLOB NOT NULL,
    commitment TEXT NOT NULL,
    seeds TEXT NOT NULL,                    -- JSON
    dealt INTEGER NOT NULL,                 -- in settled rounds
    state TEXT NOT NULL CHECK (state IN ('committed', 'started', 'retired')),
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    shoe INTEGER NOT NULL,
    at INTEGER NOT NULL,
    engine INTEGER NOT NULL,
    first_transfer INTEGER NOT NULL,        -- its transfers are consecutive, which saves an index
    events BLOB NOT NULL
);

CREATE INDEX rounds_table ON rounds (table_id);

CREATE INDEX rounds_at ON rounds (at);

CREATE TABLE plays (
    account INTEGER NOT NULL REFERENCES accounts,
    round INTEGER NOT NULL REFERENCES rounds,
    net INTEGER NOT NULL,
    balance INTEGER NOT NULL,               -- after the round
    PRIMARY KEY (account, round)
) WITHOUT ROWID;

CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES accounts,
    target INTEGER NOT NULL REFERENCES accounts,
    amount INTEGER NOT NULL CHECK (amount > 0),
    kind TEXT NOT NULL,                     -- the bet that it settles, or why chips were given
    round INTEGER REFERENCES rounds,
    at INTEGER,                             -- only outside a round
    CHECK ((round IS NULL) != (at IS NULL))
);

CREATE INDEX transfers_given ON transfers (target) WHERE round IS NULL;

CREATE TRIGGER transfers_never_change BEFORE UPDATE ON transfers
BEGIN SELECT RAISE(ABORT, 'transfers are immutable'); END;

CREATE TRIGGER transfers_never_go BEFORE DELETE ON transfers
BEGIN SELECT RAISE(ABORT, 'transfers are immutable'); END;

CREATE TABLE journal (                      -- what each table has told of its unsettled round
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    frame BLOB NOT NULL
);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    seed TEXT NOT NULL,
    summary TEXT NOT NULL                   -- JSON
);

CREATE TABLE marks (                        -- 'backup': no server has started from this copy yet
    name TEXT PRIMARY KEY
);

PRAGMA user_version = 1;
"""


def first_schema(db: Database) -> None:
    # One statement at a time, since `executescript` would commit the migration's transaction.
    for statement in SCHEMA.split(";\n\n"):
        db.conn.execute(statement)
