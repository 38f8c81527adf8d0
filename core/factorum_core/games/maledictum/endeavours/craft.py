"""Crafting: an extended test that outlives its endeavours, and a final test for the item's quality."""

from collections.abc import Iterable

from factorum_core.common import effects, enter_project
from factorum_core.engine import house, projects, sheets
from factorum_core.engine.commands import Command, Extension, assign
from factorum_core.engine.turn import Turn, sealed_die
from factorum_core.games.maledictum import catalogue, dice, house_rules, money, slots
from factorum_core.games.maledictum.data import Materials, Sheet
from factorum_core.games.maledictum.endeavours.slot_kind import SlotKind
from factorum_core.model.categories import SKILLS, Category
from factorum_core.model.checks import Check, Part, Test, terms
from factorum_core.model.fields import Fields, Name, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.references import current, links, set_links
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Character, Endeavour, Project, State
from factorum_core.model.text import signed, the
from factorum_core.model.wording import Wording

KEY = "craft"
UNNAMED = "unnamed"
MATERIALS_DIVISOR = 4
SL_UP_TO_PRICE = {500: 5, 1_000: 10, 3_000: 15}
SL_FOR_THE_DEAREST = 20

CRAFTS = Category[Project](
    key=projects.PROJECTS.key,
    shared=lambda state: projects.of_kind(state, KEY),
    note=lambda _, each: f"{each.progress} of {each.needed} SL",
)

LABOURS = Wording(
    "labours",
    "labours over {project:the}, reaching {standing}",
    recap="labours over {project:the} ({standing})",
    brief="reaches {standing}",
    latest="project",
)
FINISHES = Wording(
    "finishes", "speaks the last rite and finishes {item:the}[. The final test is {test}]", recap="finishes {item:the}"
)
NO_MORE_WORK = Wording("no-more-work", "finds that {item:the} needs no more work: {slots}", recap="")


def usual_sl(price: int) -> int:
    return next((sl for highest, sl in SL_UP_TO_PRICE.items() if price <= highest), SL_FOR_THE_DEAREST)


def _is_new(state: State, given: Filled) -> bool:
    return CRAFTS.find(state, given.get(ITEM, "")) is None


def _needs_terms(state: State, given: Filled) -> bool:
    return _is_new(state, given) and not catalogue.listed(state, given)


def _modifiers(state: State, _: Filled) -> list[Offer]:
    return [
        Offer(grade, f"{signed(state.house[rule])} ({house.source(state, rule)})")
        for grade, rule in house_rules.CRAFT.items()
    ]


def _usual_sl(state: State, given: Filled) -> list[Offer]:
    price = listing.price if (listing := catalogue.listed(state, given)) else given.get(PRICE)
    return [] if price is None else [Offer(str(usual_sl(price)), f"usual at {money.amount(state, price)}")]


ITEM = Name("item", "what is being made", category=CRAFTS, required=True, search=catalogue.search)
PRICE = Number(
    "price", "a new project's item price; materials cost a quarter", ask=_needs_terms, insist=True, needs_ruling=True
)
AVAILABILITY = house_rules.AVAILABILITY.but(ask=_needs_terms, insist=True, offers=_modifiers)
NEEDED = Number(
    "needed",
    "the SL that a new project needs; by default as its price has it",
    low=1,
    high=999,
    ask=_is_new,
    insist=True,
    offers=_usual_sl,
)
MATERIALS = Number("materials", "what the materials cost, if not a quarter of the price")
FINAL = D100.but(help="the real die for the final test", left_out="the program rolls")
FLAW = Name("flaw", "the GM's choice of flaw, if the final test fails", insist=True)
QUALITY = Name("quality", "the player's choice of quality, if the final test is critical", insist=True)


class Craft(SlotKind):
    key = KEY
    title = "Crafting"
    rule = (
        "A tech-priest buys materials at a quarter of the price and adds Tech (Engineering) SL to a project, over "
        "any number of endeavours. A final test decides whether it has a flaw or a quality."
    )
    caption = "Craft {item}"
    fields = (ITEM, PRICE, AVAILABILITY, NEEDED, MATERIALS)
    gm_fields = (NEEDED, MATERIALS)
    routine = (ITEM,)
    roll_fields = dice.TEST_FIELDS
    resolve_fields = (FINAL, FLAW, QUALITY)
    final_fields = (QUALITY,)

    def project(self, state: State, e: Endeavour) -> Project | None:
        return CRAFTS.by_id(state, links(e, ITEM)[0].id)

    def prepare(self, state: State, e: Endeavour) -> None:
        if project := self.project(state, e):
            e.values = {ITEM.key: project.name, AVAILABILITY.key: Materials.of(project).availability}
        elif listing := catalogue.listed(state, e):
            e[ITEM], e[PRICE], e[AVAILABILITY] = listing.name, listing.price, e.get(AVAILABILITY, listing.availability)

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if not Sheet.of(sheets.actor(state, e)).tech_priest:
            yield "a character who is a tech-priest"

    def begin(self, turn: Turn, e: Endeavour) -> None:
        """Open a new project and buy its materials, which belong to the project and not to this endeavour."""
        if self.project(turn.state, e):
            return
        who, cost = sheets.actor(turn.state, e), e.get(MATERIALS, -(-e[PRICE] // MATERIALS_DIVISOR))
        project = Project("", e[ITEM], KEY, e.get(NEEDED, usual_sl(e[PRICE])))
        Materials(e[AVAILABILITY], who.id, cost).put_on(project)
        projects.begin(turn, project)
        set_links(e, ITEM, [Link(project.name, project.id)])
        Sheet.of(who).plans[-1].ids = dict(e.ids)
        paid = money.move(turn, who, -cost)
        turn.say(Topic.MONEY, f"{who.name} {paid} for materials to make {the(e[ITEM])}", who=[who])

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        state, project = turn.state, self.project(turn.state, e)
        still_worked = any(other.kind == KEY and self.project(state, other) is project for other in state.endeavours)
        if project and Materials.of(project).payer and not still_worked:
            state.projects.remove(project)
            payer = sheets.character_by_id(state, Materials.of(project).payer)
            back = money.move(turn, payer, Materials.of(project).cost)
            turn.say(Topic.MONEY, f"{payer.name} returns the materials for {the(project.name)} and {back}", who=[payer])

    def doing(self, state: State, e: Endeavour) -> str:
        project = self.project(state, e)
        return f"work on {the(project.name)} ({self.standing(project)} so far)" if project else f"craft {the(e[ITEM])}"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        project = self.project(state, e)
        grade = Materials.of(project).availability if project else e[AVAILABILITY]
        rule = house_rules.CRAFT[grade]
        return "Tech (Engineering)", terms((f"{grade} ({house.source(state, rule)})", state.house[rule]))

    def _finishes(self, state: State, e: Endeavour) -> bool:
        project = self.project(state, e)
        return project is not None and projects.total_after(state, project.progress, e.tests) >= project.needed

    def promise(self, state: State, e: Endeavour) -> str | None:
        if e.final_test and not e.final_test.success:
            return f"finishes {the(current(state, e, ITEM))}, with a flaw"
        if e.final or not self._finishes(state, e):
            return None
        return f"{current(state, e, ITEM)} will be ready for its final test"

    def final_check(self, state: State, e: Endeavour) -> Check | None:
        """The final test, if this endeavour's SL finish the project after those that are resolved before it."""
        if (project := self.project(state, e)) is None:
            return None
        progress = project.progress
        for work in (
            other for other in state.endeavours if other.kind == KEY and self.project(state, other) is project
        ):
            progress = projects.total_after(state, progress, work.tests)
            if not work.tests or progress >= project.needed:
                return self._final_check(state, e) if work.tests and work.number == e.number else None
        return None

    def final_choices(self, test: Test) -> Fields:
        return self.final_fields if test.critical else ()

    def _final_check(self, state: State, e: Endeavour) -> Check:
        who, last = sheets.actor(state, e), e.tests[0]
        skill = SKILLS.by_id(state, last.skill_id) or self.rules.skill(who, last.skill)
        return dice.check(who, skill, [], self.rules.adjusted(state, who, Filled()))

    def _final_test(self, state: State, e: Endeavour, given: Filled) -> Test:
        if e.final_test and given.get(FINAL) == e.final_test.die:  # no advance bought since then can alter it
            return e.final_test
        return self._final_check(state, e).roll(given.get(FINAL) or sealed_die(state, e, FINAL))

    def stakes(self, state: State, e: Endeavour) -> str:
        return f"The final test: {self._final_check(state, e).working()}. Failing it gives a flaw."

    def choices(self, state: State, e: Endeavour, given: Filled) -> Fields:
        if not self._finishes(state, e):
            return ()
        final = self._final_test(state, e, given)
        if final.critical:
            return (FINAL, QUALITY)
        return (FINAL,) if final.success else (FINAL, FLAW)

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, project, who = turn.state, self.project(turn.state, e), sheets.actor(turn.state, e)
        if project is None:
            self.tell(turn, e, NO_MORE_WORK(item=e[ITEM], slots=slots.give_back(state, e)))
            return
        use_up_materials(project)
        if not projects.add_tests(state, project, e.tests):
            self.tell(turn, e, LABOURS(project=project, standing=self.standing(project)))
            return
        final = self._final_test(state, e, command)
        qualities = [command.get(QUALITY, UNNAMED)] if final.critical else []
        flaws = [] if final.success else [command.get(FLAW, UNNAMED)]
        effects.item(turn, who, project.name, qualities, flaws)
        self.tell(turn, e, FINISHES(item=effects.described(who.items[-1])), final)


def use_up_materials(project: Project) -> None:
    """Mark a project's materials as used, so that they can no longer be returned."""
    Materials(Materials.of(project).availability).put_on(project)


def _entered(turn: Turn, command: Command) -> list[str]:
    project = enter_project.named(turn.state, command)
    if project and project.kind == KEY:
        assign(Materials.of(project), command, AVAILABILITY)
        if project.progress:
            use_up_materials(project)
    return []


ENTERED_BY_HAND = Extension(
    enter_project.project,
    (AVAILABILITY.but(ask=lambda state, given: enter_project.kind_given(state, given).key == KEY),),
    _entered,
    example="project Auspex progress=3 needed=5 availability=rare",
    last=True,
)
