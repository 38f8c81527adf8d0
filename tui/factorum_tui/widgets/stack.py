"""A container that draws nothing of its own, which spares Textual the work of painting beneath its children."""

from textual.widget import Widget


class Stack(Widget, inherit_css=False):
    """A container whose children stand one above another, or side by side where the stylesheet says so."""

    BLANK = True
