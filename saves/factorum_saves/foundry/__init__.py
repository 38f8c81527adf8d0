"""Foundry VTT's Imperium Maledictum system."""

SOURCE = "foundry"  # the key under which a character's last import from Foundry is recorded
