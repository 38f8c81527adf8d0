"""The dynasty's ledger, and its row of the roster."""
