"""The subcommands that open a screen."""

import click


def resume() -> None:
    click.echo(click.get_current_context().get_help())


COMMANDS: tuple[click.Command, ...] = ()
