from tests.tui.conftest import party, terminal

__all__ = ["party", "terminal"]
