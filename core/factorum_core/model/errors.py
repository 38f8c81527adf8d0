"""Why a command was not carried out."""

from factorum_core.model.text import listing, printable


class Refusal(Exception):
    """A command's refusal, as one line that names the cause. Whatever raised it has changed nothing."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class ChangedMeanwhile(Refusal):
    """Someone else saved between the look at a campaign and the change that was decided on."""

    def __init__(self) -> None:
        super().__init__("someone else has just changed the campaign; look again first")


class UnknownWord(Refusal):
    """A verb, key or kind that none of the campaign's games has. Another game may."""

    def __init__(self, word: str, message: str) -> None:
        super().__init__(message)
        self.word = word


class MissingField(Refusal):
    """A command lacks a value that it needs."""

    def __init__(self, key: str, about: str) -> None:
        super().__init__(f"{key} is missing ({about})")
        self.key = key


class MissingSkill(Refusal):
    """A test calls for a skill that is not on the sheet; a front end can ask for the number and try again."""

    def __init__(self, who: str, skill: str) -> None:
        super().__init__(f'{who} has no {skill} on the sheet; add it with: skill "{who}" "{skill}" total=N')
        self.who = who
        self.skill = skill

    @property
    def notice(self) -> str:
        """What a preview says in place of the odds."""
        return f"{self.who}'s {self.skill} is not on the sheet yet"


class Unmet(Refusal):
    """A declaration lacks prerequisites, which the GM may overrule."""

    def __init__(self, title: str, needs: list[str]) -> None:
        super().__init__(f"{title} needs {listing(needs)}; waive=yes overrules this")
        self.needs = needs
