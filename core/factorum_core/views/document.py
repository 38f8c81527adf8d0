"""The JSON that `show --json` prints. Its shape is a promise to scripts, and is independent of the save's."""

from collections.abc import Iterable
from typing import Any

from factorum_core.engine import misfortunes, projects, sheets
from factorum_core.engine.game import DebtUnit
from factorum_core.engine.rulebook import (
    active_projects,
    add_game_data,
    full_rulebook,
    game,
    kind_of,
    new_state,
    other_games,
    rulebook,
)
from factorum_core.model import dates
from factorum_core.model.categories import CHARACTERS, faction_of
from factorum_core.model.checks import Test
from factorum_core.model.log import Entry
from factorum_core.model.references import current_values
from factorum_core.model.state import Character, Debt, Endeavour, Misfortune, State
from factorum_core.views import endeavours
from factorum_core.views.game_views import FeatureViews, Json, feature_views, game_views, json_of


def _emptied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _emptied(item) for key, item in value.items()}
    return None if value is None or isinstance(value, str) else type(value)()


def _unplayed(state: State, secrets: bool) -> tuple[Json, Json]:
    """The keys of the games that are not played, empty: the campaign's, and each character's."""
    campaign, character = Json(), Json()
    for other in other_games(state):
        blank = new_state([other.key])
        blank.characters.append(Character("", ""))
        add_game_data(blank)
        for views in feature_views(blank):
            campaign |= views.campaign_json(blank, secrets=secrets)
            character |= views.character_json(blank, blank.characters[0])
    return _emptied(campaign), _emptied(character)


def _test(test: Test) -> Json:
    verdict = {"target": test.target, "roll": test.result, "success": test.success}
    return (
        verdict
        | game_views(game(test.game)).test_json(test)
        | {"who": test.who, "skill": test.skill, "working": test.working()}
    )


def _character(state: State, who: Character) -> Json:
    shown: Json = {
        "name": who.name,
        "status": who.status,
        "skills": [{"name": skill.name, "total": skill.total, "advances": skill.advances} for skill in who.skills],
        "contacts": [
            {"name": contact.name, "faction": faction_of(state, contact), "influence": contact.regard}
            for contact in who.contacts
        ],
        "items": [{"name": item.name, "qualities": item.qualities, "flaws": item.flaws} for item in who.items],
    }
    for views in feature_views(state):
        shown |= views.character_json(state, who)
    return shown


def _endeavour(state: State, e: Endeavour, secrets: bool) -> Json:
    kind = kind_of(e)
    secret_fields = {field.key: e.typed_dice[field.key] for field in kind.fields if field.secret and secrets}
    shown = {
        "id": e.number,
        "kind": e.kind,
        "stage": e.stage.value,
        "name": kind.label(state, e),
        "who": [who.name for who in sheets.members(state, e)],
        "helpers": [who.name for who in sheets.characters_by_id(state, e.helpers)],
        "fields": current_values(state, e, kind.fields) | secret_fields,
        "tests": list(map(_test, endeavours.tests(state, e))),
    }
    for views in game(e.game).parts(FeatureViews, "views"):
        shown |= views.endeavour_json(e, secrets=secrets)
    return shown


def _debt(state: State, debt: Debt) -> Json:
    debtor = debt.debtor and CHARACTERS.current(state, debt.debtor)
    owed = {unit.field.key: debt.owed.get(unit.field.key) for unit in full_rulebook().parts(DebtUnit)}
    return {"name": debt.name, "who": debtor, "creditor": debt.creditor or None, **owed, "day": debt.day}


def _misfortune(state: State, misfortune: Misfortune, secrets: bool) -> Json:
    shown = {"name": misfortune.name, "state": misfortune.state.value, "loss": misfortune.loss, "open": misfortune.open}
    clock = {} if misfortune.limit is None else {"limit": misfortune.limit, "every": misfortune.every}
    rival = {"rival": misfortunes.rival(state, misfortune)}
    return shown | rival | clock | ({"hidden": misfortune.hidden} if secrets else {})


def _entry(state: State, entry: Entry, secrets: bool) -> Json:
    shown = {
        "day": entry.day,
        "date": dates.date_of(state, entry),
        "text": entry.text,
        "downtime": entry.downtime,
        "kind": entry.topic.value,
        "who": entry.who,
        "tests": list(map(_test, entry.tests)),
    }
    return shown | ({"secret": entry.secret, "number": entry.number} if secrets else {})


def document(state: State, log: Iterable[Entry], *, secrets: bool) -> Json:
    """A campaign as JSON, from whichever copy of the state is given. The GM's has more keys."""
    book, (unplayed, unplayed_sheet) = rulebook(state), _unplayed(state, secrets)
    shown: Json = {
        "title": state.title,
        "games": state.games,
        "phase": state.phase.value,
        "mission": state.mission or None,
        "day": state.day,
        "date": dates.date(state),
        "downtime": state.downtime,
        "characters": [_character(state, who) | unplayed_sheet for who in state.characters],
        "factions": [faction.name for faction in state.factions],
        "projects": [
            {"name": projects.title(state, project)} | json_of(project, "kind progress needed")
            for project in active_projects(state)
        ],
        "debts": [_debt(state, debt) for debt in state.debts],
    }
    for views in feature_views(state):
        shown |= views.campaign_json(state, secrets=secrets)
    if secrets:
        shown["reminders"] = [
            json_of(reminder, "name day") | {"every": reminder.every or None} for reminder in state.reminders
        ]
    in_force = {rule.key: state.house[rule] for rule in book.house_rules}
    return (shown | unplayed) | {
        "endeavours": [_endeavour(state, e, secrets) for e in state.endeavours],
        "misfortunes": [_misfortune(state, misfortune, secrets) for misfortune in state.misfortunes],
        "rules": {rule.key: in_force.get(rule.key) for rule in full_rulebook().house_rules},
        "log": [_entry(state, entry, secrets) for entry in log],
    }
