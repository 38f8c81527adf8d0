"""One format 1 state as format 2 writes it. A field at its default is left out, or undo's patches would not fit."""

from factorum_saves.migrations.format_1.dice import MALEDICTUM, ROGUE_TRADER, judged
from factorum_saves.migrations.format_1.identity import OWNED, Listing, Moment, Tracker, favour_of, make_id, name_of
from factorum_saves.migrations.plain import Json, carried, record

NAMING_FIELDS = {
    "income": {"skill": "skills"},
    "training": {"skill": "skills"},
    "freeform": {"skill": "skills"},
    "drill": {"weapon": "items"},
    "garner": {"faction": "factions"},
    "whispers": {"faction": "factions"},
    "expert": {"name": "experts"},
    "consolidate": {"faction": "factions", "contacts": "contacts"},
    "craft": {"item": "crafts"},
    "medicae": {"injuries": "injuries"},
    "background": {"hirelings": "assets", "misfortune": "misfortunes"},
}
"""By kind of endeavour, each field that names a thing, and the list in which that is found."""
HOMEBREW_SUBJECTS = {"faction": "factions", "skill": "skills", "item": "items", "contact": "contacts"}
BOON_SUBJECTS = {"expert": "experts", "advantage": "skills", "influence": "factions", "drilled": "items"}
COMMISSION_MISSIONS = {"common": 0, "scarce": 0, "rare": 1, "exotic": 3}


def _link(name: str, thing_id: str) -> Json:
    return {"name": name} | record(id=thing_id)


class Conversion:
    def __init__(self, moment: Moment, tracker: Tracker) -> None:
        self.moment, self.old, self.tracker = moment, moment.state, tracker
        self.recipes = {each["key"]: each for each in self.old.get("recipes", [])}

    def state(self) -> Json:
        old, listing = self.old, self.moment.listing
        endeavours = old.get("endeavours", [])
        return {
            "games": [MALEDICTUM, ROGUE_TRADER],
            **carried(old, "title seed day days_spent days_left", phase="declare", downtime=1),
            "house": carried(old.get("house", {}), "values"),
            **record(
                eras=[old["epoch"]] if old.get("epoch") else [],
                characters=[self._character(*each) for each in listing("characters")],
                factions=self._things("factions"),
                projects=[self._project(*each) for each in listing("projects")],
                debts=self._debts(endeavours),
                misfortunes=[_misfortune(*each) for each in listing("misfortunes")],
                endeavours=list(map(self._endeavour, endeavours)),
                definitions=old.get("recipes"),
                templates=[{"id": each, "name": name_of(it)} | self._plan(it) for each, it in listing("templates")],
            ),
            **({"next_endeavour": old["next_id"]} if old.get("next_id", 1) != 1 else {}),
            "data": {MALEDICTUM: self._party(), ROGUE_TRADER: self._dynasty()},
        }

    def _listing(self, key: str, owner: str = "") -> Listing:
        if key != "crafts":
            return self.moment.listing(key, owner)
        crafts = {each: project for each, project in self.moment.listing("projects") if project["kind"] == "craft"}
        return Listing(list(crafts.values()), list(crafts))

    def _find(self, key: str, name: str, owner: str = "") -> str:
        return self._listing(key, owner).find(name)

    def _people(self, names: list[str]) -> list[str]:
        return [self._find("characters", name) for name in names]

    def _things(self, key: str, owner: str = "", keys: str = "", **defaults: object) -> list[Json]:
        return [
            {"id": each, "name": name_of(thing)} | (carried(thing, keys, **defaults) if keys or defaults else {})
            for each, thing in self.moment.listing(key, owner)
        ]

    def _ratings(self, figures: Json) -> list[Json]:
        return [{"faction": _link(name, self._find("factions", name)), "value": n} for name, n in figures.items()]

    def _boon(self, old: Json, owner: str = "") -> Json:
        name = old.get("subject")
        subject = name and _link(name, self._find(BOON_SUBJECTS.get(old["kind"], ""), name, owner))
        return carried(old, "kind spent") | record(subject=subject)

    def _character(self, owner: str, old: Json) -> Json:
        contacts = [
            {"id": each, "name": contact["name"]}
            | record(faction=self._find("factions", contact.get("faction") or ""), regard=contact.get("influence"))
            for each, contact in self.moment.listing("contacts", owner)
        ]
        sheet = carried(old, "solars invested fate tech_priest slots_spent slots_now slots_always") | record(
            influence=self._ratings(old.get("influence", {})),
            fumbles=self._ratings(old.get("fumbles", {})),
            injuries=self._things("injuries", owner),
            augmetics=self._things("augmetics", owner),
            boons=[self._boon(each, owner) for each in old.get("boons", [])],
            plans=[self._plan(each, owner) for each in old.get("plans", [])],
            last_plans=[self._plan(each, owner) for each in old.get("last_plans", [])],
        )
        return carried(old, "name", status="present") | record(
            id=owner,
            skills=self._things("skills", owner, "advances", total=None),
            contacts=contacts,
            items=self._things("items", owner, "qualities flaws"),
            data={MALEDICTUM: sheet},
        )

    def _party(self) -> Json:
        old, patron = self.old, self.old.get("patron", {})
        influence = record(influence=self._ratings(patron.get("influence", {})))
        return {"patron": carried(patron, "name slander_attempts betrayal_discovered") | influence} | record(
            uses_slots=old.get("uses_slots"),
            boons=list(map(self._boon, old.get("boons", []))),
            experts=self._things("experts", "", "skills", kind="other", total=40),
            base=old.get("base"),
        )

    def _dynasty(self) -> Json:
        assets = self._things("assets", kind="hirelings", quality="common")
        return carried(self.old, "profit profit_trail achievement") | record(sources=self._sources(), assets=assets)

    def _sources(self) -> list[Json]:
        """Format 1 kept no ledger. Each misfortune's cost is known, and all the rest is one holding."""
        costs = [(_link(old["name"], each), _charged(old)) for each, old in self.moment.listing("misfortunes")]
        holdings = self.old.get("profit", 0) + sum(cost for _, cost in costs)
        lines = [{"kind": "holding", "about": _link("carried forward", ""), "amount": holdings}]
        lines += [{"kind": "misfortune", "about": about, "amount": -cost} for about, cost in costs]
        return [line for line in lines if line["amount"]]

    def _debts(self, endeavours: list[Json]) -> list[Json]:
        """In the order in which format 2 would have entered them, as far as the undo steps tell."""
        tracker = self.tracker
        debts = [debt | record(debtor=tracker.debtors.get(debt["id"])) for debt in self._things("debts")]
        running = {e["id"]: self._favour(e) for e in endeavours if favour_of(e)}
        commissions = {debt: number for number, debt in tracker.favours.items()}
        commissions |= {debt["id"]: number for number, debt in running.items()}

        def entered(debt: Json) -> tuple[int, int]:
            if number := commissions.get(debt["id"]):
                return tracker.declared.get(number, 0), number
            return tracker.entered.get(debt["id"], 0), 0

        return sorted([*debts, *running.values()], key=entered)

    def _favour(self, commission: Json) -> Json:
        """Format 1 entered this debt on delivery; format 2 has it from the declaration."""
        number, who = commission["id"], commission["members"][0]
        debt = self.tracker.favours.get(number) or make_id("favour", number)
        return {"id": debt, "name": favour_of(commission), "debtor": _link(who, self._find("characters", who))}

    def _anyones(self, key: str, name: str) -> str:
        owners = self.moment.listing("characters").ids if key in OWNED else [""]
        return next(filter(None, (self._find(key, name, owner) for owner in owners)), "")

    def _subjects(self, project: Json) -> list[Json]:
        name, recipe = project["name"], self.recipes.get(project["kind"])
        if recipe is None:
            return [_link(name, self._find("factions", name))] if project["kind"] in ("praise", "slander") else []
        if name == recipe["title"]:
            return []
        sorts = [sort for sort in recipe.get("fields", {}).values() if sort != "number"] or ["text"]
        names = name.removeprefix(f"{recipe['title']}: ").split(", ", len(sorts) - 1)
        pairs = zip(sorts, names, strict=False)
        return [_link(each, self._anyones(HOMEBREW_SUBJECTS.get(sort, ""), each)) for sort, each in pairs]

    def _project(self, project_id: str, old: Json) -> Json:
        about = self._subjects(old)
        project: Json = {"id": project_id} | carried(old, "name kind needed progress") | record(about=about)
        if old["kind"] in self.recipes:  # its title now comes from its definition
            project["name"] = ", ".join(link["name"] for link in about)
        if old["kind"] == "craft":
            paid = record(payer=self._find("characters", old.get("payer") or ""), cost=old.get("materials"))
            project["data"] = {MALEDICTUM: carried(old, "", availability="scarce") | paid}
        return project

    def _filled(self, values: Json, naming: dict[str, str], owner: str) -> Json:
        ids = {}
        for field, key in naming.items():
            names, listing, found = values.get(field, []), self._listing(key, owner), list[str]()
            for name in names if isinstance(names, list) else [names]:  # a name given twice stands for two things
                found.append(next((each for each in listing.matching(name) if each not in found), ""))
            if any(found):
                ids[field] = found
        return record(values=values, ids=ids)

    def _plan(self, old: Json, owner: str = "") -> Json:
        """Its kind and its values, which is all that a habit has, and the start of a template or an endeavour."""
        naming = NAMING_FIELDS.get(old["kind"], {})
        if recipe := old.get("recipe") or self.recipes.get(old["kind"]):
            fields = recipe.get("fields", {}).items()
            naming = {field: HOMEBREW_SUBJECTS[sort] for field, sort in fields if sort in HOMEBREW_SUBJECTS}
        return {"kind": old["kind"]} | self._filled(old.get("values", {}), naming, owner)

    def _tests(self, tests: list[Json], by: str = "characters") -> list[Json]:
        testers = [self._find(by, test["who"]) for test in tests]
        pairs = zip(tests, testers, strict=True)
        return [judged(test, who, self._find("skills", test["skill"], who)) for test, who in pairs]

    def _endeavour(self, old: Json) -> Json:
        members, order = self._people(old["members"]), old.get("order")
        tweaks = [carried(tweak, "modifier advantage sl skill") for tweak in old.get("tweaks", [])]
        pairs = zip(tweaks, members, strict=True)
        game, data = (MALEDICTUM, self._outlay(old)) if order is None else (ROGUE_TRADER, self._order(order))
        return (
            {"number": old["id"], "game": game, "members": members, "data": {game: data}}
            | self._plan(old, members[0])
            | carried(old, "waived rolls long missions aged roll_aged typed_dice", stage="declared")
            | record(
                helpers=self._people(old.get("helpers", [])),
                adjustments=[self._filled(tweak, {"skill": "skills"}, member) for tweak, member in pairs],
                tests=self._tests(old.get("tests", []), "experts" if old["kind"] == "medicae" else "characters"),
                definition=old.get("recipe"),
            )
        )

    def _outlay(self, old: Json) -> Json:
        outlay = carried(old, "paid") | record(slots_from=self._people(old.get("slots_from", [])))
        if old["kind"] != "commission":
            return outlay
        grade, house = old["values"]["availability"], self.old.get("house", {}).get("values", {})
        in_all = old["values"].get("missions", house.get(f"missions_{grade}", COMMISSION_MISSIONS[grade]))
        debt = favour_of(old) and self._favour(old)["id"]
        return outlay | record(missions=max(in_all, old.get("missions", 0)), debt=debt)

    def _order(self, old: Json) -> Json:
        order = carried(old, "began sealed delay held", chance=None, soonest=None)
        draft = carried(old.get("draft", {}), "values")
        return order | {"draft": draft} | record(assists=self._tests(old.get("assists", [])))


def _charged(misfortune: Json) -> int:
    return 0 if misfortune.get("hidden") else int(misfortune.get("loss", 0))


def _misfortune(misfortune_id: str, old: Json) -> Json:
    kept = carried(old, "name loss every elapsed hidden open", state="spiralling", limit=None)
    return {"id": misfortune_id} | kept | record(charged=_charged(old))
