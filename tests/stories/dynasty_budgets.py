"""Rogue Trader's keystroke budgets, with the keys that meet them."""

from tests.stories.budgets import Budget

BUDGETS = {
    "award": Budget("Award an Endeavour points", 5, "w 100 ⏎"),
    "objective": Budget("Finish the second of two open objectives", 4, "w ↓ ⏎"),
    "acquire": Budget("A personal acquisition with a real die", 14, "y «Power sword» ⏎ ve ⏎ go ⏎ 34 ⏎"),
    "voyage": Budget("A voyage, from declaring to arrival, with a real die", 16, "a vo ⏎ ⏎ «Zayth» ⏎ 10 ⏎ 35 ⏎ t ⏎"),
    "fortune": Budget("Roll for fortune when nothing comes", 4, "f 23 ⏎"),
}
