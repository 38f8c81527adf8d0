"""The High Factorum's own words for a report, which the GM can replace.

They depend only on what the report itself tells, so they give away no sealed die and no delay.
"""

from factorum_core.engine import sheets
from factorum_core.games.rogue_trader.data import Order, Sealed
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.games.rogue_trader.orders.order_fields import DAYS, HIRELINGS, MISFORTUNE, WITH
from factorum_core.model.references import current
from factorum_core.model.state import Endeavour, State

SUCCESSES = (
    "I have the honour to report that {sent} did all that was asked.",
    "{sent} carried out their instructions to the letter, and the accounts bear them out.",
    "It pleases me to write that {sent} have brought the matter to a profitable close.",
    "{sent} return with every seal in order and every signature obtained.",
)
RESCUES = (
    "{sent} found the root of the trouble and pulled it up.",
    "I am relieved to report that {sent} have stopped the rot.",
    "{sent} paid whom they had to and silenced the rest. We shall hear no more of it.",
)
FAILURES = {
    "Minor Mishap": (
        "I regret to report that {sent} came home with empty hands, though little harm is done.",
        "{sent} found every door shut, and had the sense not to force one.",
        "{sent} were outbid at the last. We have lost only time.",
    ),
    "Nuisance": (
        "I regret to report that {sent} left a trail of unpaid bills and ruffled officials.",
        "{sent} gave offence where they should have given gifts, and the fines have reached my desk.",
        "{sent} trusted the wrong broker, and the house must make good his promises.",
    ),
    "Grim": (
        "I regret to report that {sent} lost much that was entrusted to them.",
        "{sent} walked into a rival's snare, and fewer came back than went out.",
        "I have read the account that {sent} sent me twice, and it does not improve.",
    ),
    "Calamitous": (
        "I regret to report that {sent} met with ruin, and the news is all over the docks.",
        "Of {sent} little has come back but creditors.",
        "I hardly know how to write this: {sent} failed utterly, and in full view of our enemies.",
    ),
}
EARLY, LATE = "The news comes sooner than we reckoned.", "We had all but stopped waiting."


def _sent(state: State, e: Endeavour) -> str:
    leader = sheets.actor(state, e).name
    crew = f"{leader}'s {current(state, e, HIRELINGS) if HIRELINGS in e else 'agents'}"
    return crew + (f" aboard {current(state, e, WITH)}" if WITH in e else "")


def stock_words(state: State, e: Endeavour, sealed: Sealed) -> str:
    if sealed.success:
        choices = RESCUES if MISFORTUNE in e else SUCCESSES
    else:
        choices = FAILURES[order_dice.severity(sealed.severity, sealed.d5)[0]]
    sent, taken = _sent(state, e), state.day - Order.of(e).began
    words = choices[(e.number - 1) % len(choices)].format(sent=sent)
    timing = [EARLY] if 2 * taken <= e[DAYS] else [LATE] if 2 * taken >= 3 * e[DAYS] else []
    return " ".join([words, *timing])
