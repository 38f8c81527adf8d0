"""`import` and `template`."""

import click

COMMANDS: tuple[click.Command, ...] = ()
