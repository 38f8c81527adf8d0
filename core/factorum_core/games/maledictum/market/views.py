"""What a character has to spend: time, money and XP."""

from factorum_core.games.maledictum import money, slots
from factorum_core.games.maledictum.data import Sheet
from factorum_core.model.state import Character, State
from factorum_core.views.purse import Means, Purse


def _means(state: State, who: Character) -> list[Means]:
    sheet = Sheet.of(who)
    time = Means(slots.left(state, who), "free slots", "free slot")
    return [time, Means(sheet.solars, money.currency(state)), Means(sheet.xp, "XP")]


PARTS = (Purse(_means),)
