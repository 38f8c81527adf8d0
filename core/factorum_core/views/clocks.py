"""Misfortunes and long pieces of work, as clocks and in words."""

from factorum_core.common.clocks import state_word
from factorum_core.engine import house, misfortunes, projects
from factorum_core.engine.rulebook import active_projects, label, rulebook, worded
from factorum_core.model import dates
from factorum_core.model.categories import DEFINITIONS
from factorum_core.model.state import Endeavour, Misfortune, Project, Spiral, State
from factorum_core.model.text import capital, count, fold
from factorum_core.views import endeavours
from factorum_core.views.game_views import feature_views
from factorum_core.views.types import Badge, Clock, Cursor, Facts, Gauge, Section, Tone, facts


def _holding(state: State, misfortune: Misfortune) -> Endeavour | None:
    return next(filter(None, (views.holding(state, misfortune) for views in feature_views(state))), None)


def pace(state: State, misfortune: Misfortune) -> str:
    """What a misfortune is doing, in a few words."""
    steps, full = misfortunes.steps(misfortune), misfortunes.rules(state, misfortune).full
    if misfortune.state is Spiral.LOCKED and (holder := _holding(state, misfortune)):
        return f"being dealt with: {label(state, holder)}"
    if misfortune.state is not Spiral.SPIRALLING:
        return state_word(state, misfortune)
    if not steps:
        return "worsening" if misfortune.limit is None else "worsens when the GM says"
    step = "moves on" if misfortune.rival else "worsens"
    return f"{full if len(steps) == 1 else step} in {count(steps[0], 'day')}"


def _brief_pace(state: State, misfortune: Misfortune) -> str:
    steps = misfortunes.steps(misfortune)
    if misfortune.state is not Spiral.SPIRALLING:
        return state_word(state, misfortune)
    if not steps:
        return "worsening" if misfortune.limit is None else "by hand"
    return f"last {steps[0]} d" if len(steps) == 1 else f"{steps[0]} d"


def _prospect(state: State, misfortune: Misfortune) -> str:
    """Where a misfortune is heading, for those who know its clock."""
    if misfortune.limit is None:
        return ""
    steps = misfortunes.steps(misfortune)
    when = f", on {dates.date(state, state.day + steps[-1], short=True)}" if steps else ""
    return f"limit {misfortunes.rules(state, misfortune).toll(misfortune.limit)}{when}"


def extent(state: State, misfortune: Misfortune) -> str:
    """A misfortune's loss against its limit, as `−2 of at most −6`."""
    toll = misfortunes.rules(state, misfortune).toll
    return toll(misfortune.loss) + ("" if misfortune.limit is None else f" of at most {toll(misfortune.limit)}")


def title(state: State, misfortune: Misfortune) -> str:
    """A misfortune's name, with the rival whose plan it is, unless the name already says so."""
    rival = misfortunes.rival(state, misfortune)
    return misfortune.name if not rival or fold(rival) in fold(misfortune.name) else f"{misfortune.name} ({rival})"


def standings(state: State) -> Facts:
    """How far each unfinished misfortune and rival's plan has come."""
    live = misfortunes.unfinished(state)
    tolls = [f"{clock.name} {misfortunes.toll(state, clock)}" for clock in live if not clock.rival]
    plans = [f"{title(state, plan)} at {misfortunes.told(state, plan)}" for plan in live if plan.rival]
    return facts((rulebook(state).clocks.title, tolls), ("Rivals", plans))


def misfortune_clock(state: State, misfortune: Misfortune) -> Clock:
    finished, brief = misfortune.finished, _brief_pace(state, misfortune)
    whole = misfortune.loss if finished and misfortune.limit is None else misfortune.limit
    tone: Tone = "held" if misfortune.state is Spiral.LOCKED else "bad"
    notes = (
        ()
        if finished
        else (misfortunes.rival(state, misfortune), pace(state, misfortune), _prospect(state, misfortune))
    )
    return Clock(
        misfortune.name,
        misfortunes.toll(state, misfortune) if misfortune.loss or finished else "0",
        None if misfortune.state is Spiral.ENDED else Gauge(misfortune.loss, whole),
        "quiet" if finished else tone,
        Badge(brief, "bad" if misfortunes.on_the_brink(misfortune) else "quiet"),
        tuple(note for note in notes if note and note != brief),
        finished,
    )


def misfortune_details(state: State, misfortune: Misfortune) -> Section:
    steps, holder = misfortunes.steps(misfortune), _holding(state, misfortune)
    seen = "players see the whole clock" if misfortune.open else "players see only how far it has come"
    seen = misfortunes.rules(state, misfortune).hidden_note if misfortune.hidden else seen
    timing = []
    if steps:
        usual = misfortune.every == state.house[house.MISFORTUNE_EVERY]
        source = f" ({house.source(state, house.MISFORTUNE_EVERY)})" if usual else ""
        timing = [
            f"1 every {count(misfortune.every, 'day')}{source}",
            f"next on {dates.date(state, state.day + steps[0], short=True)}",
            f"{misfortunes.rules(state, misfortune).full} on {dates.date(state, state.day + steps[-1], short=True)}",
        ]
    rescue = [f"{holder.number} {label(state, holder)}", endeavours.status(state, holder).text] if holder else []
    standing = facts(("Stands", [extent(state, misfortune), state_word(state, misfortune), seen]), ("Pace", timing))
    rival = misfortunes.rival(state, misfortune)
    return Section(misfortune.name, standing + facts(("Plan of", [rival] if rival else []), ("Rescue", rescue)))


def project_name(state: State, project: Project) -> str:
    """A project's title with its kind, unless the title already says that."""
    title = projects.title(state, project)
    return title if DEFINITIONS.by_id(state, project.kind) else f"{capital(project.kind)}: {title}"


def project_details(state: State, project: Project) -> Section:
    standing = f"{project.progress} of {project.needed} {worded(state, '{levels}')}"
    return Section(project_name(state, project), facts(("Stands", [standing, "an extended test"])))


def work(state: State) -> list[tuple[Clock, Cursor]]:
    """Extended tests, and whatever else the games count towards."""
    levels = Badge(worded(state, "{levels}"), "quiet")
    found = [
        (
            Clock(
                project_name(state, project),
                f"{project.progress}/{project.needed}",
                Gauge(project.progress, project.needed),
                "good",
                levels,
            ),
            Cursor(project=project.id),
        )
        for project in active_projects(state)
    ]
    return found + [clock for views in feature_views(state) for clock in views.clocks(state)]
