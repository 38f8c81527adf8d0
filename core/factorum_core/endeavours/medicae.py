"""Medicae in Extremis."""

from collections.abc import Iterable

from factorum_core import effects
from factorum_core.endeavours.kind import OTHER_SKILL, TEST_FIELDS, Kind, actor, tell, tweaked
from factorum_core.engine import odds
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Check, Part, Test
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Names, Number, Offer, Ref, fixed
from factorum_core.model.state import Endeavour, Expert, Filled, Item, State
from factorum_core.model.text import listing, percent, spelling, unknown

TESTS = 3
USUAL_FEES = {"poor": (100, 30), "standard": (200, 40), "good": (600, 50), "excellent": (1200, 70)}

INJURIES = Names("injuries", "the injuries to treat, in order; by default all", ref=Ref.INJURY)
AUGMETICS = Names("augmetics", "augmetics to fit, which come first", default=[])
COST = Number(
    "cost",
    "the medicae's fee in all",
    default=0,
    ask=True,
    offers=fixed(
        *(Offer(str(fee), f"usual for {grade} care, skill {skill}") for grade, (fee, skill) in USUAL_FEES.items())
    ),
)
AUGMETIC_COST = Number(
    "augmetic_cost", "the augmetics' price in all", default=0, ask=lambda _, given: bool(given[AUGMETICS])
)


def _medicae(state: State) -> list[Expert]:
    return [expert for expert in state.experts if expert.kind == "medicae"]


def _jobs(e: Endeavour) -> list[str]:
    return e[AUGMETICS] + e[INJURIES]


class Medicae(Kind):
    key = "medicae"
    title = "Medicae in Extremis"
    rule = (
        "Pay a known medicae, who makes up to three Challenging tests. "
        "Each success fits the next augmetic or, after those, heals the next injury."
    )
    fields = (INJURIES, AUGMETICS, COST, AUGMETIC_COST)
    roll_fields = tuple(field for field in TEST_FIELDS if field is not OTHER_SKILL)
    repeatable = False

    def prepare(self, state: State, e: Endeavour) -> None:
        untreated, chosen = list(actor(state, e).injuries), []
        for name in e[INJURIES] if INJURIES in e else list(untreated):
            injury = spelling(untreated, name)
            if injury is None:
                raise Refusal(unknown(f"injury of {e.who}", name, untreated))
            untreated.remove(injury)
            chosen.append(injury)
        e[INJURIES] = chosen

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if not actor(state, e).injuries:
            yield "an injury"
        if not _medicae(state):
            yield "a known medicae"

    def supplies(self, state: State, given: Filled) -> list[Offer]:
        """A usual fee buys its skill only if such a medicae is known, for the best known makes the tests."""
        best = max((expert.total for expert in _medicae(state)), default=0)
        return [
            Offer(
                f'expert "The {grade} medicae" kind=medicae total={skill}', f"Enter that {grade} medicae, skill {skill}"
            )
            for grade, (fee, skill) in USUAL_FEES.items()
            if fee == given[COST] and skill > best
        ]

    def cost(self, state: State, e: Endeavour) -> int:
        return e[COST] + e[AUGMETIC_COST]

    def doing(self, state: State, e: Endeavour) -> str:
        return f"go under the knife for {listing(_jobs(e))}" if _jobs(e) else "see a medicae"

    def check(self, state: State, e: Endeavour, member: int) -> Check:
        best = max(_medicae(state), key=lambda expert: expert.total, default=Expert("The medicae"))
        return tweaked(best.name, [Part("Medicae", best.total)], e.tweaks[0])

    def next_check(self, state: State, e: Endeavour, made: list[Test]) -> Check | None:
        more = len(made) < TESTS and sum(test.success for test in made) < len(_jobs(e))
        return self.check(state, e, 0) if more else None

    def count_dice(self, e: Endeavour, typed: int) -> None:
        if typed > TESTS:
            raise Refusal(f"the medicae makes at most {TESTS} tests, not {typed}")

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        each = odds.chance(self.check(state, e, 0))

        def finishing(tests: int, jobs: int) -> float:
            if not jobs or not tests:
                return not jobs
            return each * finishing(tests - 1, jobs - 1) + (1 - each) * finishing(tests - 1, jobs)

        return [f"{percent(each)} on each test", f"{percent(finishing(TESTS, len(_jobs(e))))} to finish all the work"]

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        who, done = actor(turn.state, e), sum(test.success for test in e.tests)
        fitted, spare = e[AUGMETICS][:done], e[AUGMETICS][done:]
        healed = e[INJURIES][: done - len(fitted)]
        who.augmetics += fitted
        for injury in healed:
            if injury in who.injuries:
                who.injuries.remove(injury)
        for name in spare:
            effects.item(who, Item(name))
        results = {
            "is fitted with {}": fitted,
            "is healed of {}": healed,
            "keeps {} unfitted": spare,
            "still suffers {}": e[INJURIES][len(healed) :],
        }
        told = [wording.format(listing(names)) for wording, names in results.items() if names]
        tell(turn, e, f"{e.who} wakes on the slab and {listing(told) if told else 'is no better'}")
