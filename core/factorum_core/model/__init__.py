"""What a campaign is made of: its state, its log, and the fields of commands."""
