"""Format 1 kept a test's die and judged it anew on each reading. Format 2 keeps the verdict, so it is fixed here."""

from factorum_saves.migrations.plain import Json, record

MALEDICTUM, ROGUE_TRADER = "maledictum", "rogue-trader"


def _by_degrees(die: int, target: int) -> Json:
    success, tens = die <= target, abs(target - die) // 10
    margin = {0: "no degrees", 1: "1 degree"}.get(tens, f"{tens:,} degrees")
    levels = tens if success else -tens
    return {"game": ROGUE_TRADER, "result": die, "success": success, "levels": levels, "margin": margin}


def _by_success_levels(die: int, target: int, advantage: int, bonus: int) -> Json:
    """By the rules of 0.1.0, in which a bonus in SL never turned a test."""
    result = die
    if advantage and die != 100:
        swapped = die % 10 * 10 + die // 10
        result = min(die, swapped) if advantage > 0 else max(die, swapped)
    success = result <= target if 5 < result < 96 else result <= 5
    levels = target // 10 - result // 10 + bonus
    levels = max(levels, 0) if success else min(levels, 0)
    notes = [f", with {'Advantage' if advantage > 0 else 'Disadvantage'}"] if advantage else []
    notes += [f", {'+' if bonus > 0 else '−'}{abs(bonus)} SL"] if bonus else []
    margin = f"{'+' if success else '−'}{abs(levels)} SL"
    verdict = {"game": MALEDICTUM, "result": result, "success": success, "levels": levels, "margin": margin}
    return verdict | record(double=result == 100 or result % 11 == 0, note="".join(notes))


def judged(old: Json, who_id: str, skill_id: str = "") -> Json:
    die, target = old["die"], sum(value for _, value in old["parts"])
    if old.get("rogue_trader"):
        verdict = _by_degrees(die, target)
    else:
        verdict = _by_success_levels(die, target, old.get("advantage", 0), old.get("bonus_sl", 0))
    return {"who": old["who"], "parts": old["parts"], "die": die} | verdict | record(who_id=who_id, skill_id=skill_id)
