"""Figures that could not be checked against a book, which each campaign may change with `rule`."""

from factorum_core.model.fields import Choice, Fields, Flag, Name, Number

SLOTS = Number("slots", "the endeavours per character per downtime", default=2, high=20)
CURRENCY = Name("currency", "what money is called", default="solars", longest=20)
EVENTS = Flag("events", "whether Space offers to roll events after each mission", default=True)
QUALITY_FACTOR = Number(
    "quality_factor", "the suggested price multiplier per commissioned quality", default=2, low=1, high=9
)
CRAFT = {
    grade: Number(f"craft_{grade}", f"the modifier for crafting {grade} items", default=modifier, low=-100, high=100)
    for grade, modifier in {"common": 0, "scarce": -10, "rare": -20, "exotic": -30}.items()
}
MISSIONS = {
    grade: Number(f"missions_{grade}", f"the missions that {grade} commissions take", default=missions, high=99)
    for grade, missions in {"common": 0, "scarce": 0, "rare": 1, "exotic": 3}.items()
}
XP_LOW = Number("xp_low", "the least XP that a debrief offers", default=50, high=9_999)
XP_HIGH = Number("xp_high", "the most XP that a debrief offers", default=80, high=9_999)
PAY_FACTOR = Number("pay_factor", "how many times its grade the Patron pays for a mission", default=5, high=999)
HAGGLE = Number("haggle_percent", "the percentage off for each SL of haggling, up to four", default=5, high=25)
RESALE = Number("resale_percent", "the percentage of its price that an item sells for", default=50, high=100)
AVAILABILITY = Choice("availability", "how rare the item is", among=tuple(CRAFT), needs_ruling=True)

RULES: Fields = (
    SLOTS,
    CURRENCY,
    EVENTS,
    XP_LOW,
    XP_HIGH,
    PAY_FACTOR,
    HAGGLE,
    RESALE,
    QUALITY_FACTOR,
    *CRAFT.values(),
    *MISSIONS.values(),
)
