"""The three grades of anything that can be acquired, and what each does to a test of Profit Factor."""

from factorum_core.model.checks import Part, terms
from factorum_core.model.fields import Choice, Offer, fixed
from factorum_core.model.text import signed

QUALITIES = {"common": 0, "poor": 10, "good": -10, "best": -30}
AVAILABILITIES = {
    "ubiquitous": 70,
    "abundant": 50,
    "plentiful": 30,
    "common": 20,
    "average": 10,
    "scarce": 0,
    "rare": -10,
    "very-rare": -20,
    "extremely-rare": -30,
    "near-unique": -50,
    "unique": -70,
}
NO_BONUS_FOR_SCALE = ("near-unique", "unique")
SCALES = {"negligible": 30, "trivial": 20, "minor": 10, "standard": 0, "major": -10, "significant": -20, "vast": -30}
HOW_MANY = {
    "negligible": "1",
    "trivial": "3–5",
    "minor": "10–30",
    "standard": "50–100",
    "major": "500–1,000",
    "significant": "2,000–5,000",
    "vast": "10,000+",
}


def _graded(key: str, help: str, modifiers: dict[str, int], default: str) -> Choice:
    offers = (Offer(grade, signed(modifier)) for grade, modifier in modifiers.items())
    return Choice(
        key, help, among=tuple(modifiers), default=default, ask=True, offers=fixed(*offers), needs_ruling=True
    )


QUALITY = _graded("quality", "how good", QUALITIES, "common")
AVAILABILITY = _graded("availability", "how hard to find", AVAILABILITIES, "scarce")
SCALE = _graded("scale", "how many", SCALES, "standard").but(
    offers=fixed(*(Offer(grade, f"{signed(modifier)}, for {HOW_MANY[grade]}") for grade, modifier in SCALES.items()))
)


def modifiers(quality: str, availability: str, scale: str) -> list[Part]:
    for_scale = min(SCALES[scale], 0) if availability in NO_BONUS_FOR_SCALE else SCALES[scale]
    return terms(
        (f"{quality} quality", QUALITIES[quality]),
        (availability.replace("-", " "), AVAILABILITIES[availability]),
        (f"{scale} scale", for_scale),
    )


def step_down(grades: dict[str, int], grade: str) -> str | None:
    """The next grade that is easier to come by, if there is one."""
    return min((other for other in grades if grades[other] > grades[grade]), key=grades.__getitem__, default=None)
