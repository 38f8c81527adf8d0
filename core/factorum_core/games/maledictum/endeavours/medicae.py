"""Medicae in Extremis."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from factorum_core.common import effects
from factorum_core.engine import odds, sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import data, dice
from factorum_core.games.maledictum.data import Augmetic, Expert, Injury, Party, Sheet
from factorum_core.games.maledictum.endeavours.slot_kind import SlotKind
from factorum_core.model.checks import Check, Test
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Names, Number, Offer, fixed
from factorum_core.model.records import Filled, Link, Thing
from factorum_core.model.references import current, links, set_links
from factorum_core.model.shared_fields import OTHER_SKILL
from factorum_core.model.state import Character, Endeavour, Skill, State
from factorum_core.model.text import find, listing, percent, spelling, unknown
from factorum_core.model.wording import IT, Wording

TESTS = 3

WAKES = Wording("wakes", "[wakes on the slab]")
NO_BETTER = Wording("no-better", "is no better", recap="")
FITTED = Wording("fitted", "is fitted with {things}")
HEALED = Wording("healed", "is healed of {things}")
UNFITTED = Wording("unfitted", "keeps {things} unfitted", recap="")
UNHEALED = Wording("unhealed", "still suffers from {things}", recap="")


class Care(NamedTuple):
    fee: int
    total: int


CARES = {"poor": Care(100, 30), "standard": Care(200, 40), "good": Care(600, 50), "excellent": Care(1200, 70)}

INJURIES = Names("injuries", "the injuries to treat, in order; by default all", category=data.INJURIES)
AUGMETICS = Names("augmetics", "augmetics to fit, which come first", default=[])
REPLACES = Names(
    "replaces",
    "the injury that each augmetic does away with, in their order",
    category=data.INJURIES,
    default=[],
    ask=lambda _, given: bool(given[AUGMETICS]),
)
CARE = Choice(
    "care",
    "the care bought, which sets the fee and the skill",
    left_out="the best known medicae, at a fee that you name",
    among=tuple(CARES),
    needs_ruling=True,
    ask=True,
    offers=fixed(
        *(Offer(grade, f"fee {fee:,}, skill {total} (house default)") for grade, (fee, total) in CARES.items())
    ),
)
COST = Number(
    "cost",
    "the medicae's fee in all, if not the care's",
    default=0,
    ask=lambda _, given: CARE not in given,
)
AUGMETIC_COST = Number(
    "augmetic_cost",
    "the augmetics' price in all",
    default=0,
    ask=lambda _, given: bool(given[AUGMETICS]),
    needs_ruling=True,
)


def _medicae(state: State) -> list[Expert]:
    return [expert for expert in Party.of(state).experts if expert.kind == "medicae"]


def _jobs(state: State, e: Endeavour) -> list[str]:
    """What each success does, in order. An injury that an augmetic replaces takes no test of its own."""
    return e[AUGMETICS] + current(state, e, INJURIES)


def _take(who: Character, names: list[str], untreated: list[Injury]) -> list[Link]:
    """Take one injury for each name out of `untreated`."""
    taken = []
    for name in names:
        injury = find(untreated, name)
        if injury is None and (used := find(Sheet.of(who).injuries, name)):
            raise Refusal(f"{used.name} is named more often than {who.name} has that injury")
        if injury is None:
            raise Refusal(unknown(f"injury of {who.name}", name, (wound.name for wound in untreated)))
        untreated.remove(injury)
        taken.append(Link(injury.name, injury.id))
    return taken


class Medicae(SlotKind):
    key = "medicae"
    title = "Medicae in Extremis"
    rule = (
        "Pay a known medicae, who makes up to three Challenging tests. "
        "Each success fits the next augmetic or, after those, heals the next injury."
    )
    fields = (INJURIES, AUGMETICS, REPLACES, CARE, COST, AUGMETIC_COST)
    roll_fields = tuple(field for field in dice.TEST_FIELDS if field is not OTHER_SKILL)
    gm_fields = (COST,)
    repeatable = False

    def prepare(self, state: State, e: Endeavour) -> None:
        who = sheets.actor(state, e)
        untreated = list(Sheet.of(who).injuries)
        if len(e[REPLACES]) > len(e[AUGMETICS]):
            raise Refusal("replaces names more injuries than there are augmetics; it takes one for each")
        if REPLACES in e:
            set_links(e, REPLACES, _take(who, e[REPLACES], untreated))
        if INJURIES in e:
            names = [name for name in e[INJURIES] if find(untreated, name) or not spelling(e[REPLACES], name)]
        else:
            names = [injury.name for injury in untreated]
        set_links(e, INJURIES, _take(who, names, untreated))

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if not Sheet.of(sheets.actor(state, e)).injuries:
            yield "an injury"
        if not _medicae(state):
            yield "a known medicae"

    def cost(self, state: State, e: Endeavour) -> int:
        return e.get(COST, CARES[e[CARE]].fee if CARE in e else 0) + e[AUGMETIC_COST]

    def doing(self, state: State, e: Endeavour) -> str:
        jobs = _jobs(state, e)
        return f"go under the knife ({listing(jobs)})" if jobs else "see a medicae"

    def check(self, state: State, e: Endeavour, member: int) -> Check:
        best = max(_medicae(state), key=lambda expert: expert.total, default=Expert("", "The medicae"))
        total = CARES[e[CARE]].total if CARE in e else best.total
        return dice.check(best, Skill("", "Medicae", total), [], e.adjustments[0])

    def next_check(self, state: State, e: Endeavour, made: list[Test]) -> Check | None:
        more = len(made) < TESTS and sum(test.success for test in made) < len(_jobs(state, e))
        return self.check(state, e, 0) if more else None

    def count_dice(self, state: State, e: Endeavour, typed: int) -> None:
        if typed > TESTS:
            raise Refusal(f"the medicae makes at most {TESTS} tests, not {typed}")

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        each = odds.chance(self.check(state, e, 0))

        def finishing(tests: int, jobs: int) -> float:
            if not jobs or not tests:
                return not jobs
            return each * finishing(tests - 1, jobs - 1) + (1 - each) * finishing(tests - 1, jobs)

        whole = finishing(TESTS, len(_jobs(state, e)))
        return [f"{percent(each)} on each test", f"{percent(whole)} to finish all the work"]

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, who = turn.state, sheets.actor(turn.state, e)
        sheet, done = Sheet.of(who), sum(test.success for test in e.tests)
        fitted, spare = e[AUGMETICS][:done], e[AUGMETICS][done:]
        replaced, treated, healings = links(e, REPLACES), links(e, INJURIES), done - len(fitted)
        healed, left = replaced[:done] + treated[:healings], replaced[done:] + treated[healings:]
        augmetics = [turn.add(data.AUGMETICS, Augmetic, name, who) for name in fitted]
        results: dict[Wording, Sequence[Thing | Link | str]] = {
            FITTED: augmetics,
            HEALED: [Link(data.INJURIES.current(state, link), link.id) for link in healed],
            UNFITTED: spare,
            UNHEALED: [Link(data.INJURIES.current(state, link), link.id) for link in left],
        }
        sheet.injuries = [injury for injury in sheet.injuries if all(link.id != injury.id for link in healed)]
        for name in spare:
            effects.item(turn, who, name)
        clauses = [wording(things=things) for wording, things in results.items() if things]
        self.tell(turn, e, IT(it=[WAKES(), *(clauses or [NO_BETTER()])]))
