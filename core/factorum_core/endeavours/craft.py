"""Crafting: an extended test that outlives its endeavours, and a final test for the item's quality."""

from collections.abc import Iterable

from factorum_core import effects, house, sheets
from factorum_core.endeavours.kind import TEST_FIELDS, Kind, actor, come_to_nothing, tell
from factorum_core.engine import offers
from factorum_core.engine.turn import Turn, sealed_die
from factorum_core.model.checks import Check, Part, Test, terms
from factorum_core.model.fields import D100, AnyField, Name, Number, Offer, Ref
from factorum_core.model.log import Topic
from factorum_core.model.state import Character, Endeavour, Filled, Item, Project, State
from factorum_core.model.text import signed

KEY = "craft"
UNNAMED = "unnamed"
MATERIALS_DIVISOR = 4


def _is_new(state: State, given: Filled) -> bool:
    return sheets.project(state, KEY, given.get(ITEM) or "") is None


def _modifiers(state: State, _: Filled) -> list[Offer]:
    return [
        Offer(grade, f"{signed(state.house[rule])} ({house.source(state, rule)})")
        for grade, rule in house.CRAFT.items()
    ]


ITEM = Name("item", "what is being made", ref=Ref.PROJECT, required=True, offers=offers.crafts)
PRICE = Number("price", "a new project's item price; materials cost a quarter", ask=_is_new, insist=True)
AVAILABILITY = house.AVAILABILITY.but(ask=_is_new, insist=True, offers=_modifiers)
NEEDED = Number("needed", "the SL that a new project needs", low=1, high=999, ask=_is_new, insist=True)
MATERIALS = Number("materials", "what the materials cost, if not a quarter of the price")
FINAL = D100.but(help="the real die for the final test; left out, the program rolls")
FLAW = Name("flaw", "the GM's choice of flaw, if the final test fails")
QUALITY = Name("quality", "the player's choice of quality, if the final test is critical")


class Craft(Kind):
    key = KEY
    title = "Crafting"
    rule = (
        "A tech-priest buys materials at a quarter of the price and adds Tech (Engineering) SL to a project, over "
        "any number of endeavours. A final test decides whether it has a flaw or a quality."
    )
    fields = (ITEM, PRICE, AVAILABILITY, NEEDED, MATERIALS)
    roll_fields = TEST_FIELDS
    resolve_fields = (FINAL, FLAW, QUALITY)

    def project(self, state: State, e: Endeavour) -> Project | None:
        return sheets.project(state, KEY, e[ITEM])

    def prepare(self, state: State, e: Endeavour) -> None:
        if project := self.project(state, e):
            e.values = {ITEM.key: project.name, AVAILABILITY.key: project.availability}

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if not actor(state, e).tech_priest:
            yield "a character who is a tech-priest"

    def begin(self, turn: Turn, e: Endeavour) -> None:
        """Materials belong to the project, not to the endeavour that happened to open it."""
        if self.project(turn.state, e) is None:
            quarter = -(-e[PRICE] // MATERIALS_DIVISOR)
            materials = e.get(MATERIALS, quarter)
            turn.state.projects.append(Project(e[ITEM], KEY, e[NEEDED], 0, e[AVAILABILITY], e.who, materials))
            paid = effects.money(turn, actor(turn.state, e), -materials)
            turn.say(Topic.MONEY, f"{e.who} {paid} for the materials of {e[ITEM]}", who=[e.who])

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        state, project = turn.state, self.project(turn.state, e)
        still_worked = any(each.kind == KEY and self.project(state, each) is project for each in state.endeavours)
        if project and project.payer and not still_worked:
            state.projects.remove(project)
            back = effects.money(turn, sheets.character(state, project.payer), project.materials)
            turn.say(
                Topic.MONEY, f"{project.payer} returns the materials of {project.name} and {back}", who=[project.payer]
            )

    def doing(self, state: State, e: Endeavour) -> str:
        project = self.project(state, e)
        return f"work on {e[ITEM]}" + (
            f", which stands at {project.progress} of {project.needed} SL" if project else ""
        )

    def label(self, e: Endeavour) -> str:
        return f"Craft {e[ITEM]}"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        project = self.project(state, e)
        grade = project.availability if project else e[AVAILABILITY]
        rule = house.CRAFT[grade]
        return "Tech (Engineering)", terms(**{f"{grade} ({house.source(state, rule)})": state.house[rule]})

    def _finishes(self, state: State, e: Endeavour) -> bool:
        project = self.project(state, e)
        return project is not None and effects.extended(state, project.progress, e.tests[0]) >= project.needed

    def promise(self, state: State, e: Endeavour) -> str | None:
        return f"{e[ITEM]} will be ready for its final test." if self._finishes(state, e) else None

    def _final_test(self, state: State, e: Endeavour, given: Filled) -> Test:
        skill = sheets.skill_part(actor(state, e), e.tests[0].skill)
        return Check(who=e.who, skill=skill.label, parts=[skill]).roll(given.get(FINAL) or sealed_die(state, e, FINAL))

    def stakes(self, state: State, e: Endeavour) -> str:
        return f"The final test: {self._final_test(state, e, Filled()).working()}. Failing it gives a flaw."

    def choices(self, state: State, e: Endeavour, given: Filled) -> tuple[AnyField, ...]:
        if not self._finishes(state, e):
            return ()
        final = self._final_test(state, e, given)
        return (FINAL, QUALITY) if final.critical else (FINAL,) if final.success else (FINAL, FLAW)

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, project = turn.state, self.project(turn.state, e)
        if project is None:
            come_to_nothing(turn, e, f"{e[ITEM]} needs no more work")
            return
        project.payer, project.materials = None, 0
        if not effects.progress(state, project, e.tests):
            tell(turn, e, f"{e.who} labours over {project.name}: {project.progress} of {project.needed} SL")
            return
        final, item = self._final_test(state, e, command), Item(project.name)
        if final.critical:
            item.qualities.append(command.get(QUALITY) or UNNAMED)
        elif not final.success:
            item.flaws.append(command.get(FLAW) or UNNAMED)
        gain = effects.item(actor(state, e), item)
        tell(turn, e, f"{e.who} speaks the last rite, rolls {final.told()}, and {gain}", [final])
