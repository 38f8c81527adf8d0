"""The chronicle as one HTML page, which needs no other file and runs no script."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from factorum_core.model.text import signed
from factorum_core.views.chronicle import Chronicle
from factorum_saves.exports import chart


def write(chronicle: Chronicle) -> str:
    environment = Environment(
        loader=PackageLoader("factorum_saves.exports", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["signed"] = signed
    drawn = chart.draw(chronicle.readings) if chronicle.readings else None
    return environment.get_template("page.html").render(chronicle._asdict(), chart=drawn)
