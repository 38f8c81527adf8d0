"""`check` and `restore`."""

import click

COMMANDS: tuple[click.Command, ...] = ()
