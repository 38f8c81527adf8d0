"""A player in an open week, who acts through the players' door alone, as every seat does."""

from factorum_core.forms.seats.sending import Act, Sending
from factorum_saves.players import Feed

FIVE = ("Vex", "Mira", "Orl", "Dane", "Pell")
SKILLS = ("Stealth", "Rapport", "Tech", "Lore", "Command")


def party_of(names, sheet="solars=1000 xp=200 tech_priest=yes"):
    """The lines that enter these characters, each with the same few skills."""
    for name in names:
        yield f"character {name} {sheet}"
        yield from (f"skill {name} {skill} total=45 advances=1" for skill in SKILLS)


class Phone:
    def __init__(self, campaign, name):
        self.feed = Feed(campaign)
        self.character = self.feed.character_named(name)

    @property
    def view(self):
        return self.feed.place(self.character).seat.view()

    @property
    def answers(self):
        return {answer.label: answer.status for answer in self.feed.place(self.character).answers}

    @property
    def waiting(self):
        return {proposal.label: proposal.note for proposal in self.view.waiting}

    def calls(self, sort):
        """By its label, what each call of one sort is about: `roll`, `agree` or `choose`."""
        answers = ((call.label, *call.answer.split()) for call in self.view.calls)
        return {label: about for label, word, about in answers if word == f"+{sort}"}

    def call(self, sort, words=""):
        return next(about for label, about in self.calls(sort).items() if words in label)

    def key(self, words):
        return next(proposal.answer.split()[1] for proposal in self.view.waiting if words in proposal.label)

    def send(self, act, about="", *lines, **more):
        self.feed.send(self.character, Sending(lines, act=act, about=about, **more))
        return self

    def propose(self, *lines):
        for line in lines:
            self.send(Act.PROPOSE, "", line)
        return self

    def agree(self):
        return self.send(Act.AGREE, self.call("agree"))

    def done(self, *, agreeing=True):
        return self.send(Act.DONE, invitations=tuple((key, agreeing) for key in self.calls("agree").values()))

    def throw(self, die, words=""):
        return self.send(Act.ROLL, self.call("roll", words), dice=(die,))
