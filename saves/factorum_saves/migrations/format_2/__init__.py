"""From format 2, which kept copies of what happened as wording and totals, to format 3."""
