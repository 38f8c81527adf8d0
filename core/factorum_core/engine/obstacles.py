"""Whether the common steps of a downtime can be taken now. The dashboard's footer and the prompts both ask."""

from factorum_core.engine import phases
from factorum_core.engine.hooks import Hooks, Job
from factorum_core.engine.kinds import Kind
from factorum_core.engine.rulebook import rulebook
from factorum_core.model.state import Phase, State


def declare_obstacle(state: State) -> str | None:
    """Why nothing can be declared now, if nothing can."""
    lead = rulebook(state).lead
    anytime = lead.rules.has_late or any(kind.in_missions for kind in lead.parts(Kind))
    return phases.a_short_one_is_due(state, None) if anytime else phases.DECLARE.obstacle(state)


def someone_is_free(state: State) -> bool:
    """Whether any character has an endeavour of their own still to declare in this downtime."""
    tasks = (task for hooks in rulebook(state).parts(Hooks) for task in hooks.tasks(state))
    return any(task.job is Job.DECLARE and task.who for task in tasks)


def roll_obstacle(state: State) -> str | None:
    return None if phases.waiting_rolls(state) else "no roll is waiting"


def mission_obstacle(state: State) -> str | None:
    return (phases.END_MISSION if state.phase is Phase.MISSION else phases.START_MISSION).obstacle(state)
