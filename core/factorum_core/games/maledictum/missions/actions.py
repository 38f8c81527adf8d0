"""Spending a single-use boon in a mission, and the ways to end a mission, of which the debrief is the fullest."""

from collections import Counter
from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from factorum_core.common import characters, effects, notes, time
from factorum_core.engine import house, phases, sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.forms.action import CHARACTER, Action
from factorum_core.forms.fill import fill, given, log_preview, question_for
from factorum_core.forms.form import Form, Open, Option, Result, followed_by
from factorum_core.forms.hooks import PromptHooks, offered_after
from factorum_core.forms.timekeeping import ask_name_and_days
from factorum_core.games.maledictum import boons, house_rules, influence, money
from factorum_core.games.maledictum.data import Party, Sheet
from factorum_core.games.maledictum.missions import rules as mission
from factorum_core.games.maledictum.party import rules as party
from factorum_core.games.maledictum.party.rules import is_degraded
from factorum_core.games.maledictum.patron import rules as patron
from factorum_core.games.maledictum.sheet import rules as sheet
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Number
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import FACTION, WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import listing


def _spendable(state: State, first: Id) -> list[tuple[Option, Command]]:
    """Each single-use boon that is left, with the command that spends it. Those of the holder `first` lead."""
    choices, holders = {}, boons.holders(state, state.characters)
    for holder in sorted(holders, key=lambda holder: (holder.who.id if holder.who else "") != first):
        left = Counter(boons.word(state, boon) for boon in boons.spendable(holder.boons))
        for boon in boons.spendable(holder.boons):
            words, subject = boons.word(state, boon), mission.SUBJECT(boons.subject(state, boon))
            option = Option(f"{holder.title}: {words}", note=f"{left[words]} left")
            choices[option.value] = option, mission.spend(WHO(holder.word), mission.BOON(boon.kind), subject)
    for granted in Party.of(state).patron.boons:
        if granted.once and not granted.used:
            option = Option(f"The Patron: {granted.name}", note="once a mission")
            choices[option.value] = option, patron.patron_boon(patron.BOON(granted.name), patron.USED(True))
    return list(choices.values())


def _spend(form: Form, _: Command) -> Result:
    if reason := mission.spend_obstacle(form.state):
        raise Refusal(reason)
    form.title = "Spend a boon"
    return form.commit(form.pick("boon", "boon", _spendable(form.state, form.cursor.roster)))


XP_STEP = 10
CHANGE = Number("change", "Influence gained, or lost if negative", low=-10, high=10, default=1)

SpoilPrompt = Callable[[Form, Character, str], Command]
"""Asks for one thing that a character brings back. The keys of its questions start with the text."""


def _xp_offers(state: State) -> list[Option]:
    low, high = state.house[house_rules.XP_LOW], state.house[house_rules.XP_HIGH]
    figures = dict.fromkeys([*range(low, high, XP_STEP)[:8], high])
    return [Option(str(xp)) for xp in figures]


def _pay_offers(state: State) -> list[Option]:
    """The Patron's own grade first; with none known, the standard one."""
    own, factor = Party.of(state).patron.pay or "standard", state.house[house_rules.PAY_FACTOR]
    grades = sorted(patron.GRADES, key=lambda grade: grade != own)
    return [Option(str(patron.mission_pay(state, grade)), note=f"{grade} pay ×{factor}") for grade in grades]


def _ask_figure(form: Form, command: Command, field: Number, label: str, offers: list[Option], rule: Number) -> Command:
    """Ask for what each of the party gains. `rule` is the house rule that the offers come from."""
    question = question_for(form.state, field.but(insist=True), command)
    question.label, question.options = label, offers
    question.help = f"for each who played ({house.source(form.state, rule)}); or type a figure"
    return given(command, field, form.ask(question))


def _ask_who_played(form: Form, end: Command) -> Command:
    """Ask who of the party missed the mission, and what they and any absent characters get."""
    state = form.state
    question = question_for(state, mission.MISSED, end)
    question.label, question.help, question.blank = "who missed it", "names, with commas", "everyone played"
    if away := listing(who.name for who in mission.did_not_play(state, end)):
        question.blank = f"everyone played but {away}"
    end = given(end, mission.MISSED, form.ask(question))
    if not (others := mission.did_not_play(state, end)):
        return end
    xp, pay = f"{end[mission.XP]:,} XP", money.amount(state, end[mission.PAY])
    shares = [Option("nothing", "Nothing"), Option("xp", "XP", xp), Option("pay", "Pay", pay)]
    shares.append(Option("both", "Both", f"{xp} and {pay}"))
    label = f"{listing(who.name for who in others)} {'gets' if len(others) == 1 else 'get'}"
    return given(end, mission.OTHERS, form.choose(mission.OTHERS.key, label, shares))


def _influence(form: Form, who: Character, scope: str) -> Command:
    state, start = form.state, sheet.influence(WHO(who.name))
    naming = question_for(state, FACTION, start, f"{scope}faction")
    naming.options = [replace(option, unlikely=False) for option in naming.options]
    start = given(start, FACTION, form.ask(naming))
    now = influence.value(state, Sheet.of(who).influence, start[FACTION])

    def changed(text: str) -> Command:
        change = CHANGE.parse(text) if text else 1
        return start.but(sheet.VALUE(effects.within(now + change, influence.MAX_INFLUENCE)))

    question = question_for(state, CHANGE, start, f"{scope}change")
    question.preview = lambda text: log_preview(state, changed(text))
    return changed(form.ask(question))


def _gift(field: Number) -> SpoilPrompt:
    def ask(form: Form, who: Character, scope: str) -> Command:
        start = notes.give(WHO(who.name))
        question = question_for(form.state, field.but(required=True), start, scope + field.key)
        question.preview = lambda text: log_preview(form.state, given(start, field, text))
        return given(start, field, form.ask(question))

    return ask


def _entry(start: Command, *, new: bool = True) -> SpoilPrompt:
    return lambda form, who, scope: fill(form, start.but(WHO(who.name)), new=new, scope=scope)


SPOILS: dict[str, SpoilPrompt] = {
    "Influence": _influence,
    "Contact": _entry(characters.contact(), new=False),
    "Injury": _entry(sheet.injury(characters.ANOTHER(True))),
    "Corruption": _gift(sheet.CORRUPTION_GIVEN),
    "Loot": _entry(characters.item(characters.ANOTHER(True))),
    "Money": _gift(sheet.GIFT),
    "XP": _gift(sheet.XP_GIVEN),
}


def _go_round(form: Form, party: list[Character]) -> None:
    for place, who in enumerate(party, 1):
        form.title, so_far = f"Debrief · {who.name} ({place} of {len(party)})", list[str]()
        onward = Option("+next", f"Next: {party[place].name}" if place < len(party) else "Finish the debrief")
        for number in count():
            scope = f"{who.id}/{number}/"
            choices = [(onward, None), *((Option(name), asking) for name, asking in SPOILS.items())]
            asking = form.pick(scope, "brings back", choices, so_far[-3:])
            if asking is None:
                break
            command = asking(form, sheets.character_by_id(form.state, who.id), scope)
            so_far += log_preview(form.state, command)
            form.add(command)


def _debrief(form: Form) -> Result:
    """Ask for a mission's story, its rewards and who played, then what each brings back, as one undo step."""
    phases.END_MISSION.check(form.state)
    form.title, state = "Debrief", form.state
    end = _ask_figure(form, ask_name_and_days(form), mission.XP, "XP", _xp_offers(state), house_rules.XP_LOW)
    end = _ask_figure(form, end, mission.PAY, "pay", _pay_offers(state), house_rules.PAY_FACTOR)
    end = _ask_who_played(form, end)
    rewards = (mission.REWARDED, mission.PLAYERS_REWARDED, mission.SITS_OUT)
    summary = [entry.text for entry in suppose(state, end).entries if any(entry.what in reward for reward in rewards)]
    form.add(end)
    choices = [
        (Option("finish", "Finish the debrief"), False),
        (Option("round", "Go round the table", "Influence, contacts, injuries, Corruption and loot"), True),
    ]
    if form.pick("+round", "then", choices, summary):
        _go_round(form, [who for who in sheets.party(state) if who not in mission.did_not_play(state, end)])
    return form.commit(then=offered_after(form, end))


def _come_home(form: Form) -> Result:
    base, form.title = Party.of(form.state).base, "Coming home"
    where = base.name if base else "their base"
    form.confirm("shows them its defences as they are; Esc if they stay away", [f"Does the party return to {where}?"])
    return form.commit(party.visit())


class MissionPrompts(PromptHooks):
    def mission_endings(self, form: Form) -> list[tuple[Option, Result]]:
        end, start = time.mission(time.EDGE("end")), time.mission(time.EDGE("start"))
        home = Open(_come_home) if is_degraded(form.unveiled) else None
        debrief = Open(followed_by(_debrief, lambda _: home))
        again = form.commit(end.but(mission.KEEP(True)), start, briefing=True)
        return [
            (Option("debrief", "Debrief", "its story, XP, pay, and what each brings back"), debrief),
            (Option("end", "End it, and begin downtime", "boons lapse, slots refill"), form.commit(end, then=home)),
            (Option("again", "Go straight into another mission", "unspent boons are kept"), again),
        ]


PARTS = (
    Action(
        start=mission.spend(),
        prompt=_spend,
    ),
    Action(start=mission.boon(), menu=CHARACTER),
    Action(
        start=mission.boon(WHO(sheets.PARTY), mission.BOON(boons.PARTY_BOON)),
        alias=boons.PARTY_BOON,
        about="Give the party +1 Superiority in one encounter",
        menu=sheets.PARTY,
    ),
    MissionPrompts(),
)
