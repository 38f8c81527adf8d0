"""The verbs that work on a campaign's history, not its state. `saves/history` carries them out."""

from factorum_core.engine.commands import Verb
from factorum_core.model.fields import Flag, Names, Number

NUMBER = Number("number", "the command's number, shown beside its entries in the GM's log", low=1, required=True)
CHANGES = Names("changes", "any key=value of that command; a key with nothing after = is dropped", required=True)
CONFIRM = Flag("confirm", "go ahead, though a command from an earlier release would now come out differently")

undo = Verb("undo", "Take back the last step", "undo")
redo = Verb("redo", "Put back what was undone, dice and all", "redo")
amend = Verb(
    "amend",
    "Correct an earlier command, and run the later ones again",
    "amend 12 d100=32",
    words=(NUMBER,),
    keys=(CHANGES, CONFIRM),
)
