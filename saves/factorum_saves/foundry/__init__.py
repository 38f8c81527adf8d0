"""Foundry VTT's Imperium Maledictum system."""
