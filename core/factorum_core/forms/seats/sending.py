"""What a seat can send."""

from enum import Enum

from factorum_core.forms.form import Commit


class Act(Enum):
    """What a seat can send. Each value is the words on its button."""

    PROPOSE = "Send"
    AGREE = "Agree"
    DECLINE = "Decline"
    WITHDRAW = "Withdraw it"
    ROLL = "Roll"
    CHOOSE = "Choose it"
    DONE = "I'm done"


class Sending(Commit, frozen=True, kw_only=True):
    """The result of a seat's prompt: what the player sends. It is checked again before it is saved."""

    act: Act = Act.PROPOSE
    about: str = ""  # the key of a proposal, the serial of a roll, or the number of the endeavour that a choice is for
    early: bool = False  # it is for the next downtime
    dice: tuple[int, ...] = ()
    invitations: tuple[tuple[str, bool], ...] = ()  # with `DONE`: the key of each, and whether it is agreed to
