"""The High Factorum's own words for a report, which the GM can replace."""

from factorum_core.engine import sheets
from factorum_core.games.rogue_trader.data import Order, Sealed
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.games.rogue_trader.orders.order_fields import DAYS, HIRELINGS, MISFORTUNE, WITH
from factorum_core.model.references import current_link
from factorum_core.model.state import Endeavour, State
from factorum_core.model.wording import Clause, Wording


def _variants(key: str, *sentences: str) -> list[Wording]:
    """Each sentence's place is part of its key, so a new one goes at the end."""
    return [Wording(f"report-{key}-{place}", words) for place, words in enumerate(sentences, 1)]


SUCCESSES = _variants(
    "success",
    "I have the honour to report that {sent} did all that was asked.",
    "{sent} carried out their instructions to the letter, and the accounts bear them out.",
    "It pleases me to write that {sent} have brought the matter to a profitable close.",
    "{sent} return with every seal in order and every signature obtained.",
)
RESCUES = _variants(
    "rescue",
    "{sent} found the root of the trouble and pulled it up.",
    "I am relieved to report that {sent} have stopped the rot.",
    "{sent} paid whom they had to and silenced the rest. We shall hear no more of it.",
)
FAILURES = {
    "Minor Mishap": _variants(
        "mishap",
        "I regret to report that {sent} came home with empty hands, though little harm is done.",
        "{sent} found every door shut, and had the sense not to force one.",
        "{sent} were outbid at the last. We have lost only time.",
    ),
    "Nuisance": _variants(
        "nuisance",
        "I regret to report that {sent} left a trail of unpaid bills and ruffled officials.",
        "{sent} gave offence where they should have given gifts, and the fines have reached my desk.",
        "{sent} trusted the wrong broker, and the house must make good his promises.",
    ),
    "Grim": _variants(
        "grim",
        "I regret to report that {sent} lost much that was entrusted to them.",
        "{sent} walked into a rival's snare, and fewer came back than went out.",
        "I have read the account that {sent} sent me twice, and it does not improve.",
    ),
    "Calamitous": _variants(
        "calamitous",
        "I regret to report that {sent} met with ruin, and the news is all over the docks.",
        "Of {sent} little has come back but creditors.",
        "I hardly know how to write this: {sent} failed utterly, and in full view of our enemies.",
    ),
}
EARLY = Wording("report-early", "The news comes sooner than we reckoned.")
LATE = Wording("report-late", "We had all but stopped waiting.")
CREW = Wording("crew", "{leader}'s {crew}")
ABOARD = Wording("aboard", "{crew} aboard {ship}")


def _sent(state: State, e: Endeavour) -> Clause:
    crew = CREW(leader=sheets.actor(state, e), crew=current_link(state, e, HIRELINGS) if HIRELINGS in e else "agents")
    return ABOARD(crew=crew, ship=current_link(state, e, WITH)) if WITH in e else crew


def stock_words(state: State, e: Endeavour, sealed: Sealed) -> list[Clause]:
    """A report's sentences. They go by the time that the order took, however long its report then lay unread."""
    if sealed.success:
        choices = RESCUES if MISFORTUNE in e else SUCCESSES
    else:
        choices = FAILURES[order_dice.severity(sealed.severity, sealed.d5)[0]]
    taken = min(sealed.due_day, state.day) - Order.of(e).began
    timing = [EARLY()] if 2 * taken <= e[DAYS] else [LATE()] if 2 * taken >= 3 * e[DAYS] else []
    return [choices[(e.number - 1) % len(choices)](sent=_sent(state, e)), *timing]
