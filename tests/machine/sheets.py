"""Two sheets that are kept elsewhere, a spreadsheet and a Foundry actor, each with a player who edits it.

The model counts what each player has gained and lost on their own. An import must bring in exactly that, whatever else
has reached the sheet, and it stands in the script as those changes: so a correction must keep them too.

To undo a hand-over, or an import that settled one, tells the program that the changes were never copied. The model
keeps that true: the player goes back to the sheet as it then was.
"""

import copy
import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from shlex import quote

from hypothesis import strategies as st
from hypothesis.stateful import initialize

from factorum_core.common.merging import changes, record
from factorum_core.engine.rulebook import new_state
from factorum_core.games.maledictum.data import Sheet
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.errors import Refusal
from factorum_saves import imports
from factorum_saves.foundry import macro
from factorum_saves.imports import disputes, formats, handing_over
from factorum_saves.imports.sheet_kinds import SheetKinds
from tests.machine.corrections import Corrections
from tests.machine.game_table import move
from tests.saves.foundry import stand_in
from tests.saves.foundry.table import item, new_actor

NAMES = SPREADSHEET, ACTOR = "Penna", "Tamsin"
SHEETS = st.sampled_from(NAMES)
AMOUNTS = st.sampled_from([50, -50, 100, -30])  # few, so that the two sides often move alike
STOCK, STOCK_SIZE = "Ration", 12  # of which both sides can lose some, and never the same one
DEALINGS = [
    "give {who} solars={amount:+}",
    "give {who} xp={amount:+}",
    "learn {who} talent=Knack cost=50",
    "buy {who} Knife price=50 availability=common",
    f"item {{who}} {STOCK} another=yes",
    f"sell {{who}} {STOCK} price=50",
    "sell {who} Knife price=50",
    "sell {who} Lamp price=50",
    "rename item Knife who={who} to={name}",
]
EDITS = st.sampled_from(["solars", "xp", STOCK, "Knife", "Lamp"])


def wealth(solars, xp, items):
    return Counter(solars=solars, xp=xp, items=items)


def difference(one, other):
    return {key: one[key] - other[key] for key in ("solars", "xp", "items")}


class Kept:
    def __init__(self):
        self.own = Counter()  # all that its player has gained or lost
        self.edits = 0
        self.copied = None  # whether the hand-overs since the last import were really copied; None if there are none

    def edit(self, figure, by):
        self.add(figure, by)
        self.edits += 1
        self.own[figure if figure in ("solars", "xp") else "items"] += by


class Spreadsheet(Kept):
    suffix = ".csv"

    def __init__(self):
        super().__init__()
        self.figures, self.items = Counter(solars=5000, xp=5000), Counter({STOCK: STOCK_SIZE})

    def add(self, figure, by):
        (self.figures if figure in self.figures else self.items)[figure] += by

    def wealth(self):
        return wealth(**self.figures, items=self.items.total())

    def text(self):
        names = "; ".join(self.items.elements())
        return f'Name,Solars,XP,Items\n{SPREADSHEET},{self.figures["solars"]},{self.figures["xp"]},"{names}"\n'

    def copy_changes(self, state, who):
        """From the rows that the list of changes is worded from."""
        for row in changes.rows(state, who, record.main_base(record.load(state, who.id))):
            if row.part.key in self.figures:
                self.add(row.part.key, row.value(row.campaign) - row.on_sheet)
            elif row.part.key == "item":
                self.add(row.original.name, (row.campaign is not None) - (row.on_sheet is not None))


class Actor(Kept):
    suffix = ".json"

    def __init__(self):
        super().__init__()
        self.actor, self.made = new_actor(), 0
        self.actor["system"]["solars"] = 5000
        self.actor["items"][:2] = [item(1, "equipment", STOCK, quantity=STOCK_SIZE)]

    def gear(self):
        return [
            it for it in self.actor["items"] if it["type"] not in ("injury", "specialisation", "talent", "augmetic")
        ]

    @property
    def items(self):
        return Counter(it["name"] for it in self.gear() for _ in range(it["system"].get("quantity", 1)))

    def new_id(self):
        self.made += 1
        return f"own{self.made:013}"

    def add(self, figure, by):
        stack = next((it for it in self.gear() if it["name"] == figure), None)
        if figure == "solars":
            self.actor["system"]["solars"] += by
        elif figure == "xp":
            self.actor["system"]["xp"]["total"] += by
        elif stack is None:
            self.actor["items"].append(item(0, "equipment", figure, quantity=by) | {"_id": self.new_id()})
        elif quantity := stack["system"].get("quantity", 1) + by:
            stack["system"]["quantity"] = quantity
        else:
            self.actor["items"].remove(stack)

    def wealth(self):
        state = new_state()
        contents = formats.read(
            self.text().encode(), Path(f"sheet{self.suffix}"), state, None, SheetKinds(state, None, {})
        )
        xp = next(figure.value for figure in contents.sheets[0][1].figures if figure.part == "xp")
        return wealth(self.actor["system"]["solars"], xp, self.items.total())

    def text(self):
        return json.dumps(self.actor)

    def can_be_copied_to(self, state, who):
        """Not if a macro sent a change that has since been taken back, which only another macro knows of."""
        base = record.main_base(record.load(state, who.id))
        flag = self.actor.get("flags", {}).get("world", {}).get("factorum", {})
        marks = {(it["key"], it["count"], it["by"]) for it in flag.get("changes", ()) if it["count"] or it["by"]}
        sent = {key for key, _, _ in marks ^ {(it.key, it.count, it.by) for it in base.marks}}
        return sent <= {row.original.key for row in changes.rows(state, who, base) if changes.describe(row)}

    def copy_changes(self, state, who):
        """As the macro would, but leaving no marks, and with ids of Foundry's own."""
        flags, known = copy.deepcopy(self.actor.get("flags", {})), {it["_id"] for it in self.actor["items"]}
        stand_in.run(macro.write(state), self.actor)
        self.actor["flags"] = flags
        for made in (it for it in self.actor["items"] if it["_id"] not in known):
            made["_id"] = self.new_id()


@dataclass(eq=False)
class Event:
    """An import or a hand-over, which the script's first line for it is `about`."""

    name: str
    owner: str
    imported: dict
    other_sheet: Kept | None  # what undo or redo puts in the sheet's place
    edits: int | None = None  # that the sheet had had, if they were all imported


class Sheets(Corrections):
    def __init__(self):
        self.sheets, self.events = {SPREADSHEET: Spreadsheet(), ACTOR: Actor()}, []
        self.keeps_sheets = False
        super().__init__()

    def look(self):
        super().look()
        standing = [line.about for line in self.script if isinstance(line.about, Event)]
        undone = [event for event in reversed(self.events) if event not in standing]
        for event in (*undone, *(event for event in standing if event not in self.events)):
            if event.other_sheet:
                self.sheets[event.name], event.other_sheet = event.other_sheet, self.sheets[event.name]
        self.events = standing

    def has_sheets(self):
        return self.keeps_sheets

    def owner(self, name):
        ids = [event.owner for event in self.events if event.name == name]
        return CHARACTERS.by_id(self.state, ids[-1]) if ids else None

    def held(self, name):
        who = self.owner(name)
        return wealth(Sheet.of(who).solars, Sheet.of(who).xp, len(who.items))

    def not_yet_imported(self, name):
        imported = Counter()
        for event in (event for event in self.events if event.name == name):
            imported.update(event.imported)
        return Counter(difference(self.sheets[name].own, imported))

    def is_in_play(self, name):
        """Whether the sheet has its character, who has not spent the same money on both sides."""
        if self.owner(name) is None:
            return False
        own, held = self.not_yet_imported(name), self.held(name)
        return all(held[key] + own[key] >= 0 for key in own) and min(self.sheets[name].wealth().values()) > 2

    def can_run_the_macro(self):
        return stand_in.NODE and self.plays("maledictum") and self.is_in_play(ACTOR)

    def assert_in_step(self, name):
        sheet = self.sheets[name].wealth()
        assert difference(sheet, self.held(name)) == dict(self.not_yet_imported(name)), f"{name}'s sheet is out of step"

    def note(self, event, lines):
        """A step with no changes still needs a line to be found by."""
        lines = lines or [f"character {quote(CHARACTERS.by_id(self.campaign.read().state, event.owner).name)}"]
        self.events.append(event)
        self.saved(*lines, about=[event, *[None] * (len(lines) - 1)], typed_as_is=False)

    # Playing, on either side

    @move(weight=5, when=has_sheets, name=SHEETS, dealing=st.sampled_from(DEALINGS), amount=AMOUNTS)
    def deal_with_a_sheets_character(self, name, dealing, amount):
        if who := self.owner(name):
            self.type(dealing.format(who=quote(who.name), amount=amount, name=self.new_name("Blade")))

    @move(weight=4, when=has_sheets, name=SHEETS, figure=EDITS, amount=AMOUNTS)
    def edit_a_sheet(self, name, figure, amount):
        """Not while a hand-over waits to be copied: the program would rightly take the GM's word that it had been."""
        sheet, by = self.sheets[name], amount if figure in ("solars", "xp") else 1
        if sheet.copied is not False:
            sheet.edit(figure, -1 if figure == STOCK and amount < 0 and sheet.items[STOCK] > STOCK_SIZE / 2 else by)
            self.happened("edit a sheet", f"{name} {figure} {amount}")

    @move(when=has_sheets, name=SHEETS)
    def swap_names(self, name):
        if (who := self.owner(name)) and who is not (other := self.state.characters[0]):
            spare = self.new_name("Spare")
            for old, new in [(who.name, spare), (other.name, who.name), (spare, other.name)]:
                self.type(f"rename character {quote(old)} to={quote(new)}")

    @move(weight=2, when=has_sheets, steps=st.integers(2, 4))
    def undo_several(self, steps):
        """So that undo reaches back past an import, after the macro has sent what came later."""
        for _ in range(min(steps, len(self.done) - 3)):
            self.undo("Ann")

    # Sending the changes

    @move(weight=3, when=can_run_the_macro)
    def run_the_macro(self):
        sheet = self.sheets[ACTOR]
        stand_in.run(macro.write(self.state), sheet.actor, copied=sheet.copied is not False)
        if sheet.copied is False:
            sheet.copied = True
        self.happened("macro")
        self.assert_in_step(ACTOR)

    @move(weight=3, when=has_sheets, name=SHEETS, copied=st.sampled_from([True, True, False]))
    def hand_over(self, name, copied):
        """One that is not copied leaves the old figures in plain sight."""
        sheet = self.sheets[name]
        if not self.is_in_play(name) or sheet.copied not in (None, copied):
            return
        is_edited = not any(event.name == name and event.edits == sheet.edits for event in self.events)
        who, before = self.owner(name), copy.deepcopy(sheet)
        can_copy = name == SPREADSHEET or (self.can_run_the_macro() and sheet.can_be_copied_to(self.state, who))
        if not can_copy if copied else is_edited:
            return
        try:
            handing_over.hand_over(self.gms["Ann"], [who.name])
        except Refusal:
            assert changes.pending(self.state, who) == {}
            return
        sheet.copied = copied
        if copied:
            sheet.copy_changes(self.state, who)
        self.happened("hand-over" if copied else "hand-over, not copied", name)
        self.note(Event(name, who.id, {}, before), [])
        if copied and self.plays("maledictum"):
            self.assert_in_step(name)

    # Importing

    def truth(self, name, dispute, unmarked):
        """What a GM who knows what happened would answer."""
        if dispute.covers:
            answers = {self.truth(name, each, unmarked) for each in dispute.covers}
            return "some" if len(answers) > 1 else {"copied": "all", "both": "none"}[answers.pop()]
        if dispute.is_identity:
            return disputes.RENAMED
        was_copied = self.sheets[name].copied if "handed over at" in dispute.question else unmarked
        return "copied" if was_copied else "both"

    def read(self, name, unmarked=False):
        """The import with every question answered, and how many there were."""
        sheet, answers = self.sheets[name], {}
        (path := Path(self.folder.name, name + sheet.suffix)).write_text(sheet.text(), encoding="utf-8")

        def ask(dispute, _):
            answer = self.truth(name, dispute, unmarked)
            self.happened(f"answer {answer}", [each.question for each in dispute.covers] or dispute.question)
            assert answer in dispute.choices
            return answer

        while (reading := imports.read([path], self.state, log=self.snapshot.log(), answers=answers)).conflicts:
            answers |= disputes.settle(reading.conflicts, answers, ask)
        return reading, len(answers)

    def import_for_the_first_time(self, name):
        if self.plays("maledictum") and not CHARACTERS.find(self.state, name):
            reading, _ = self.read(name)
            reading.save(self.gms["Ann"])
            who, sheet = CHARACTERS.named(self.campaign.read().state, name), self.sheets[name]
            before, sheet.copied = copy.deepcopy(sheet), None
            self.note(Event(name, who.id, self.not_yet_imported(name), before, sheet.edits), reading.lines)
            self.assert_in_step(name)

    @initialize(keeps_sheets=st.booleans())
    def open_with_both_sheets(self, keeps_sheets):
        """Some campaigns keep none, since an import's log is not that of any script, and so goes unchecked."""
        self.keeps_sheets = keeps_sheets or type(self) is Sheets
        for name in NAMES if self.keeps_sheets else ():
            self.import_for_the_first_time(name)

    @move(weight=5, when=has_sheets, name=SHEETS)
    def import_a_sheet(self, name, unmarked=False, before=None):
        """`before` is the sheet for an undo to put back. Gives how many questions were asked."""
        sheet, who = self.sheets[name], self.owner(name)
        if who is None:
            return self.import_for_the_first_time(name)
        if not self.is_in_play(name) or (name == ACTOR and not self.plays("maledictum")):
            return None
        own, held = self.not_yet_imported(name), self.held(name)
        if not self.plays("maledictum"):
            own["solars"] = own["xp"] = 0
            if sheet.copied is not None:
                return None
        reading, asked = self.read(name, unmarked)
        reading.save(self.gms["Ann"])
        after = CHARACTERS.by_id(self.campaign.read().state, who.id)
        gained = difference(wealth(Sheet.of(after).solars, Sheet.of(after).xp, len(after.items)), held)
        self.happened("import", f"{name}: {reading.lines}")
        assert gained == dict(own), f"the import of {name} made or lost something"
        before = before or (None if sheet.copied is None else copy.deepcopy(sheet))
        sheet.copied = None
        edits = sheet.edits if self.plays("maledictum") else None
        # A contact that reaches an actor brings a row for its faction, which comes back as no Influence.
        empty_rows = [line for line in reading.lines if line.startswith("influence ") and line.endswith(" value=0")]
        self.note(Event(name, who.id, own, before, edits), [*_as_changes(who, after, own), *empty_rows])
        return asked

    @move(when=lambda self: self.plays("maledictum") and self.is_in_play(SPREADSHEET))
    def copy_unmarked_and_import(self):
        sheet = self.sheets[SPREADSHEET]
        if sheet.copied is None and self.import_a_sheet(SPREADSHEET) is not None:
            before = copy.deepcopy(sheet)
            sheet.copy_changes(self.state, self.owner(SPREADSHEET))
            self.import_a_sheet(SPREADSHEET, unmarked=True, before=before)

    @move(weight=2, when=lambda self: self.events and self.plays("maledictum"), name=SHEETS, by_macro=st.booleans())
    def use_up_what_was_sent_and_import(self, name, by_macro):
        """The player spends exactly the pay and the XP that the sheet was given, and loses a knife."""
        sheet, by_macro = self.sheets[name], by_macro and name == ACTOR
        if not self.is_in_play(name) or sheet.copied is False or (name == ACTOR and not stand_in.NODE):
            return
        old, is_first_sending = sheet.wealth(), sheet.copied is None
        self.run_the_macro() if by_macro else self.hand_over(name, copied=True)
        before = copy.deepcopy(sheet)
        for figure in ("solars", "xp"):
            sheet.edit(figure, old[figure] - sheet.wealth()[figure])
        if sheet.items["Knife"] and any(it.name == "Knife" for it in self.owner(name).items):  # or an undo took it
            sheet.edit("Knife", -1)
        asked = self.import_a_sheet(name, before=before)
        assert not (asked and by_macro and is_first_sending), "the macro's routine asked a question"


def _as_changes(who, after, own):
    """The commands that a GM would type to make an import's changes."""
    name, left = quote(who.name), list(who.items)
    yield from (f"give {name} {key}={own[key]:+}" for key in ("solars", "xp") if own[key])
    for gone in (it for it in who.items if it.id not in {kept.id for kept in after.items}):
        nth = [it for it in left if it.name == gone.name].index(gone) + 1
        left.remove(gone)
        yield f"remove item {quote(gone.name)} who={name} nth={nth}"
    yield from (f"item {name} {quote(it.name)} another=yes" for it in after.items[len(left) :])
