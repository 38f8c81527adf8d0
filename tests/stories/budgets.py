"""The keystroke budgets, with the keys that meet them. The stories play these."""

from typing import NamedTuple


class Budget(NamedTuple):
    job: str
    most: int
    keys: str


BUDGETS = {
    "undo": Budget("Undo", 1, "u"),
    "peek": Budget("Peek", 1, "v"),
    "spend": Budget("Spend a boon in a mission", 3, "s ⏎"),
    "week": Budget("Pass the usual week", 2, "t ⏎"),
    "scout": Budget("Declare Scout Surroundings", 5, "a sc ⏎ «Lower docks» ⏎"),
    "income": Budget("Declare Income and enter a real die", 10, "a in ⏎ ⏎ ␣ 23 ⏎"),
    "reward": Budget("From a declared endeavour to its reward, the program rolling", 6, "␣ ⏎ ␣ ⏎ ␣ ⏎"),
    "whispers": Budget("Campaign of Whispers for four, with real dice", 18, "a wh ⏎ ⏎ ␣ 12 ⏎ 24 ⏎ 90 ⏎ 08 ⏎"),
    "order": Budget(
        "An order with hirelings, gear, assists and a real Command die",
        16,
        "b «Chart the system» ⏎ «8» ⏎ «2» ⏎ ⇥ ⏎ «10» ⏎ ⇥ ↓ ⏎ «3» ⏎ ⏎ 65 ⏎",
    ),
    "usual order": Budget("An order on the usual terms, with a real die", 8, "b «Trade» ⏎ ⏎ ⏎ ⏎ 65 ⏎"),
    "debrief": Budget(
        "A debrief for five with one absent, the offered XP and pay, and a story",
        13,
        "m ⏎ «Voll» ⏎ «10» ⏎ «They fled.» ⏎ ⏎ ⏎ mi ⏎ x ⏎ ⏎",
    ),
    "listed": Budget("Buy a listed scarce item, found by three letters, with a real die", 9, "S ⏎ aus ⏎ 42 ⏎"),
    "further": Budget("Each further listed common item", 5, "rop ⏎ ⏎"),
    "purchase": Budget("Buy something scarce that is not listed", 10, "S ⏎ «Auspex» ⏎ «100» ⏎ sc ⏎ 42 ⏎"),
    "advance": Budget("Spend XP on an advance", 7, "S a ⏎ rap ⏎"),
    "sheet": Budget(
        "A character from nine characteristics",
        14,
        "n ⏎ «Ansa» ⏎ «200» ⏎ «3» ⏎ «31» ⏎ «32» ⏎ «33» ⏎ «34» ⏎ «35» ⏎ «36» ⏎ «37» ⏎ «38» ⏎ «39» ⏎",
    ),
    "ruled week": Budget(
        "A week of five, with a silent player, a group endeavour, an unmet faction and a finished craft",
        12,
        "H «Sunday» ⏎ ␣ ⏎ ⏎ ⏎ ⏎ ⏎ «Bulky» ⏎ ⏎",
    ),
    "quiet week": Budget("The same week with nothing to rule on", 6, "H «Sunday» ⏎ ␣ ⏎ ⏎ ⏎"),
    "downtime": Budget(
        "A whole downtime: four characters, eight endeavours, real dice, into the mission",
        100,
        "a in ⏎ ⏎ a tr ⏎ ⏎ j a in ⏎ ⏎ a ga ⏎ ⏎ j a in ⏎ ⏎ a tr ⏎ ⏎ j a in ⏎ ⏎ a ga ⏎ ⏎ "
        "␣ 23 ⏎ ␣ 41 ⏎ ␣ 35 ⏎ ␣ 12 ⏎ ␣ 67 ⏎ ␣ 30 ⏎ ␣ 18 ⏎ ␣ 52 ⏎ ␣ ⏎ ␣ ⏎ ␣ ⏎",
    ),
}
