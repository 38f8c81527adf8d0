"""The record of what every campaign has, whichever games it plays."""

from factorum_core.common import characters, clocks, debts, declare, notes, rename, roll, settings, time, week
from factorum_core.common.enter_project import project
from factorum_core.common.freeform import Freeform
from factorum_core.common.homebrew import define, play
from factorum_core.engine import house
from factorum_core.engine.game import Common
from factorum_core.engine.projects import PROJECTS
from factorum_core.language import history_verbs
from factorum_core.model import categories

RULES = Common(
    verbs={
        "Playing": (
            declare.declare,
            declare.cancel,
            roll.roll,
            roll.final,
            roll.resolve,
            time.advance,
            time.mission,
            week.week,
        ),
        "Characters": (characters.character, characters.skill, characters.item, characters.contact),
        "The table": (
            notes.give,
            notes.note,
            time.reminder,
            notes.faction,
            debts.debt,
            project,
            clocks.misfortune,
            clocks.overrule,
            settings.rule,
            settings.campaign,
            define.homebrew,
        ),
        "Corrections": (rename.rename, rename.remove, history_verbs.undo, history_verbs.redo, history_verbs.amend),
    },
    house_rules=house.RULES,
    categories=(
        categories.CHARACTERS,
        categories.SKILLS,
        categories.ITEMS,
        categories.CONTACTS,
        categories.FACTIONS,
        PROJECTS,
        categories.DEBTS,
        categories.MISFORTUNES,
        categories.REMINDERS,
        categories.TEMPLATES,
        categories.DEFINITIONS,
    ),
    effects=play.EFFECTS,
    freeform=Freeform,
    homebrew=play.Homebrew,
)
