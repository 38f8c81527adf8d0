"""The campaign's heading, its characters and what they hold together."""

from msgspec import structs

from factorum_core.common.debts import describe as describe_debt
from factorum_core.common.effects import describe_item
from factorum_core.common.wording import tallied
from factorum_core.engine import projects
from factorum_core.engine.rulebook import active_projects, label, rulebook, worded
from factorum_core.model import dates
from factorum_core.model.categories import faction_of
from factorum_core.model.state import Character, Contact, Phase, State
from factorum_core.model.text import same, signed
from factorum_core.views.game_views import feature_views, game_views
from factorum_core.views.types import CharacterRow, Facts, GroupRow, Header, facts

BEST_SKILLS = 6


def phase_name(state: State, phase: Phase) -> str:
    return worded(state, "{mission}") if phase is Phase.MISSION else phase.value


def header(state: State) -> Header:
    figures = tuple(figure for views in feature_views(state) for figure in views.figures(state))
    phases = tuple(phase_name(state, phase) for phase in Phase)
    return Header(
        state.title, dates.date(state), state.downtime, phases, phase_name(state, state.phase), figures, state.mission
    )


def character_row(state: State, who: Character) -> CharacterRow:
    doing = tuple(label(state, e) for e in state.endeavours if who.id in e.members + e.helpers)
    standing = game_views(rulebook(state).lead).standing(state, who)
    others = (skill for skill in who.skills if not same(skill.name, standing.unit))
    best = sorted(others, key=lambda skill: -skill.total)[:BEST_SKILLS]
    skills = tuple(f"{skill.name} {skill.total}" for skill in best)
    return CharacterRow(who.id, who.name, who.status, standing, doing, skills)


def _contact(state: State, contact: Contact) -> str:
    regard = f" {signed(contact.regard)}" if contact.regard else ""
    return contact.name + regard + (f" ({faction_of(state, contact)})" if contact.faction else "")


def skills(who: Character) -> list[str]:
    trained_first = sorted(who.skills, key=lambda skill: not skill.advances)
    return [f"{skill.name} {skill.total}{'*' if skill.advances else ''}" for skill in trained_first]


def sheet(state: State, who: Character) -> Facts:
    listed = facts(
        ("Sheet", [] if who.status == "present" else [who.status]),
        ("Skills", skills(who), "skills"),
        ("Contacts", [_contact(state, contact) for contact in who.contacts]),
        ("Items", [describe_item(item) for item in who.items]),
    )
    for views in feature_views(state):
        listed = views.sheet(state, who, listed)
    return listed


def debts(state: State) -> list[str]:
    return [describe_debt(state, debt) for debt in state.debts]


def shared(state: State) -> Facts:
    levels = worded(state, "{levels}")
    work = [
        f"{projects.title(state, project)} ({project.kind}) {project.progress}/{project.needed} {levels}"
        for project in active_projects(state)
    ]
    factions = [faction.name for faction in state.factions]
    return facts(("Projects", work), ("Factions", factions), ("Debts", debts(state), "debts"))


def groups(state: State) -> list[GroupRow]:
    """The games' rows in the roster. Where two would list the debts, the later keeps them."""
    book, found = rulebook(state), list[GroupRow]()
    for game in book.games:
        if group := game_views(game).group(state, shared(state) if game is book.lead else None):
            if any(fact.sort == "debts" for fact in group.facts):
                found = [
                    structs.replace(row, facts=tuple(fact for fact in row.facts if fact.sort != "debts"))
                    for row in found
                ]
            found.append(group)
    return found


def special_items(who: Character) -> list[str]:
    """A character's items that have a quality or a flaw."""
    return tallied(describe_item(item) for item in who.items if item.qualities or item.flaws)
