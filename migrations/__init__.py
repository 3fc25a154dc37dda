"""The database schema, as numbered migrations. A released one is never edited."""

from sqlite_utils.migrations import Migrations

from .m001_first_schema import first_schema

APPLICATION_ID = 0x55504344
"""`UPCD`, in the file's header, tells our databases from anyone else's."""

migrations = Migrations("upcard")
migrations(name="001_first_schema")(first_schema)

SCHEMA_VERSION = 1
"""The last migration's number, which it also writes to `PRAGMA user_version`."""
