"""All SQL: accounts, the ledger, hand histories and their audit."""
