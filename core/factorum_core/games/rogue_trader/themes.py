"""The themes that an objective can have, and that a ship's component can serve."""

from factorum_core.model.fields import Choice, Names, Offer, fixed

THEME = Choice("theme", "a theme", among=("military", "criminal", "exploration", "trade", "creed"))


class Themes(Names, frozen=True):
    def parse(self, text: str) -> list[str]:
        return list(dict.fromkeys(map(THEME.parse, super().parse(text))))

    @property
    def shape(self) -> str:
        return f"any of {THEME.shape}"


THEMES = Themes("themes", "its themes", ask=True, offers=fixed(*map(Offer, THEME.among)))
