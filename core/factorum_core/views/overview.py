"""A whole campaign in sections, as `factorum show` prints it."""

from collections.abc import Iterator

from factorum_core.common.clocks import state_word
from factorum_core.engine import misfortunes
from factorum_core.engine.rulebook import kind_of
from factorum_core.model.state import Endeavour, State
from factorum_core.views import clocks, endeavours, roster
from factorum_core.views.game_views import feature_views
from factorum_core.views.types import Facts, Section, facts


def sealed(state: State, e: Endeavour) -> Facts:
    secret = kind_of(e).secret(state, e)
    return facts(("Sealed", [secret] if secret else [], "sealed"))


def sections(state: State, *, secrets: bool) -> Iterator[Section]:
    for who in state.characters:
        yield Section(who.name, roster.sheet(state, who))
    yield from (Section(group.name, group.facts) for group in roster.groups(state) if group.facts)
    for views in feature_views(state):
        yield from (section for group in roster.groups(state) for section in views.explanation(state, group.key))
        own = (views.details(state, cursor.own) for _, cursor in views.undertakings(state))
        yield from filter(None, own)
    for e in state.endeavours:
        section = endeavours.details(state, e)
        title = f"Endeavour {e.number}: {section.title} · {endeavours.status(state, e).text}"
        yield Section(title, (sealed(state, e) if secrets else ()) + section.facts)
    for misfortune in state.misfortunes:
        if misfortune.finished:
            status = f"{misfortunes.toll(state, misfortune)}, {state_word(state, misfortune)}"
            yield Section(f"Misfortune: {misfortune.name} · {status}{', hidden' if misfortune.hidden else ''}")
        else:
            yield Section(f"Misfortune: {misfortune.name}", clocks.misfortune_details(state, misfortune).facts)
