"""The rulings that tables differ on, which each campaign may change with `rule`."""

from factorum_core.model.fields import Choice, Fields, Number

EQUAL_DIE = Choice(
    "equal_die", "what a sealed die equal to an order's chance does", among=("succeeds", "fails"), default="succeeds"
)
BARE_FAILURE = Number("bare_failure", "an order's chance after a Command failure with no degrees", default=50, high=50)
ORDER_ODDS = Choice(
    "order_odds", "whether players see an order's odds and range of dates", among=("shown", "hidden"), default="shown"
)
SURPLUS = Number(
    "surplus_per_profit", "the spare achievement points that pay 1 more Profit Factor, or 0", default=100, high=9_999
)
REPEAT_PENALTY = Number(
    "repeat_penalty",
    "what each earlier acquisition since the last adventure takes off an explorer's next",
    default=0,
    high=100,
)
FORTUNE_LIMIT = Number(
    "fortune_limit", "the usual limit of a misfortune that fortune brings", default=6, low=2, high=99
)
WARP_RATIO = Number("warp_ratio", "the calendar's days for each day in the warp", default=12, low=1, high=30)

RULES: Fields = (EQUAL_DIE, BARE_FAILURE, ORDER_ODDS, SURPLUS, REPEAT_PENALTY, FORTUNE_LIMIT, WARP_RATIO)
