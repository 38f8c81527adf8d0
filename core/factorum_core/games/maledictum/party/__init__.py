"""What the party shares: its base and its experts."""
