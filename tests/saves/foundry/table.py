"""An actor, and a campaign in memory that it is imported into."""

import json
import secrets

from factorum_core.common.merging import changes
from factorum_core.games.maledictum import influence
from factorum_core.games.maledictum.data import Sheet
from factorum_saves import imports
from factorum_saves.foundry import macro
from factorum_saves.history.editor import Editor
from factorum_saves.store.home import new_history


def item(number, sort, name, **system):
    return {"_id": f"item{number:012}", "type": sort, "name": name, "system": system}


def new_actor():
    navy = [{"value": 1, "reason": "A rescue"}, {"value": 1, "reason": "Bosun Ko", "contact": True}]
    return {
        "_id": "actor00000000001",
        "name": "Tamsin",
        "type": "character",
        "system": {
            "characteristics": {key: {"starting": 30, "advances": 0, "modifier": 0} for key in ("ag", "fel")},
            "skills": {"stealth": {"characteristic": "ag", "advances": 1}, "rapport": {"characteristic": "fel"}},
            "solars": 500,
            "fate": {"max": 3},
            "corruption": {"value": 0},
            "xp": {"total": 5100, "other": {"list": []}},
            "influence": {"factions": {"imperial-fleet": {"name": "Navy", "sources": navy}}},
        },
        "items": [
            item(1, "weapon", "Laspistol", quantity=1),
            item(2, "weapon", "Laspistol", quantity=1, traits={"list": [{"key": "shoddy"}, {"key": "close"}]}),
            item(3, "injury", "Sprain", location={"value": "leftArm"}),
            item(4, "specialisation", "Hide", skill="stealth", advances=1),
        ],
    }


class Table:
    def __init__(self, folder):
        self.folder = folder
        self.editor = Editor(new_history("saga", ["maledictum"]), lambda sides: 1)

    @property
    def state(self):
        return self.editor.history.state

    @property
    def who(self):
        return self.state.characters[0]

    def do(self, *lines):
        for line in lines:
            self.editor.run(line)

    def read(self, *files, **options):
        """Each file is an actor, or the text of a spreadsheet."""
        paths = [self.folder / f"{at}.{'csv' if isinstance(each, str) else 'json'}" for at, each in enumerate(files)]
        for path, each in zip(paths, files, strict=True):
            path.write_text(each if isinstance(each, str) else json.dumps(each), encoding="utf-8")
        return imports.read(paths, self.state, log=self.editor.history.entries(), **options)

    def take(self, *files, **options):
        reading = self.read(*files, **options)
        assert [each.question for each in reading.conflicts] == []
        reading.enter(self.editor)
        return reading

    def hand_over(self):
        self.editor.batch(
            [], "Handed over.", changes.hand_over(self.state, self.state.characters, secrets.token_hex(6))
        )

    def pending(self):
        return changes.pending(self.state, self.who)

    def macro(self):
        return macro.write(self.state)

    def sheet(self):
        who, own = self.who, Sheet.of(self.who)
        return {
            "solars": own.solars,
            "fate": own.fate,
            "xp": own.xp,
            "corruption": own.corruption,
            "characteristics": dict(own.characteristics),
            "skills": {each.name: (each.total, each.advances) for each in who.skills},
            "influence": {name: n for name, n in influence.figures(self.state, own.influence).items() if n},
            "contacts": {each.name: each.regard for each in who.contacts},
            "items": sorted(each.name for each in who.items),
            "talents": sorted(each.name for each in own.talents),
            "injuries": sorted(each.name for each in own.injuries),
            "augmetics": sorted(each.name for each in own.augmetics),
        }
