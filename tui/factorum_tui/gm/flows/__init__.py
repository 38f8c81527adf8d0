"""The prompts that need the store or the terminal. All others are in `factorum_core.forms`."""
