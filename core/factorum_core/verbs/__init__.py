"""Every verb of the command language."""

from factorum_core.engine.commands import Verb
from factorum_core.model.fields import Names, Number
from factorum_core.verbs import (
    characters,
    declaring,
    dynasty,
    editing,
    homebrew,
    misfortune,
    rolling,
    timekeeping,
    world,
)

NUMBER = Number("number", "the command's number, shown beside its entries in the GM's log", low=1, required=True)
CHANGES = Names("changes", "any key=value of that command; a key with nothing after = is dropped", required=True)

UNDO = Verb("undo", "Take back the last step", None, "undo")
REDO = Verb("redo", "Put back what was undone, dice and all", None, "redo")
AMEND = Verb(
    "amend", "Correct an earlier command, and run the later ones again", None, "amend 12 d100=32", (NUMBER,), (CHANGES,)
)

GROUPS: dict[str, tuple[Verb, ...]] = {
    "Playing": (*declaring.VERBS, *rolling.VERBS, *timekeeping.VERBS),
    "Characters": characters.VERBS,
    "The party and the table": (*world.VERBS, *homebrew.VERBS),
    "Rogue Trader": (*dynasty.VERBS, *misfortune.VERBS),
    "Corrections": (*editing.VERBS, UNDO, REDO, AMEND),
}
VERBS: dict[str, Verb] = {verb.name: verb for group in GROUPS.values() for verb in group}
