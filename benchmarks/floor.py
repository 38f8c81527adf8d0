"""The least that a Textual program can cost: one label, which changes on a key."""

from textual.app import App, ComposeResult
from textual.widgets import Label


class Floor(App[None]):
    keys = 0

    def compose(self) -> ComposeResult:
        yield Label("No key yet")

    def on_key(self) -> None:
        self.keys += 1
        self.query_one(Label).update(f"Key {self.keys}")


if __name__ == "__main__":
    Floor().run()
