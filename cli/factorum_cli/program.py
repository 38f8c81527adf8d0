"""The `factorum` program. Each subcommand has a file of its own, and imports what is slow only when it is run."""

from typing import Any

import click

from factorum_cli import (
    check,
    crashes,
    demo,
    display,
    do,
    export,
    hand_over,
    import_files,
    invite,
    link,
    list_campaigns,
    new,
    output,
    play,
    restore,
    seat,
    serve,
    show,
    template,
)
from factorum_core.model.errors import Refusal

REFUSED = 1


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def main(self, *args: Any, **options: Any) -> Any:
        """On Windows click would expand ~, $NAME and * in every argument, and so in the text of a note."""
        options["windows_expand_args"] = False
        with output.guarded():
            return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        """No traceback ever reaches the terminal: a refusal is one line, and so is a crash."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Refusal as refusal:
            message, status = str(refusal), REFUSED
        except Exception as error:
            message, status = crashes.report(error), crashes.STATUS
        click.echo(f"factorum: {message}", err=True)
        raise click.exceptions.Exit(status)


@click.group(cls=Program, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="factorum")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Run the time between missions in Imperium Maledictum and Rogue Trader.

    With no command, opens the last campaign, or offers to start one. `factorum demo` shows a campaign in mid-play,
    and `factorum do --help` teaches the command language.

    Campaigns live in your data folder, or in $FACTORUM_HOME.
    """
    if ctx.invoked_subcommand is None:
        play.resume()


for command in (
    play.play,
    demo.demo,
    display.display,
    seat.seat,
    new.new,
    list_campaigns.list_campaigns,
    do.do,
    show.show,
    import_files.import_files,
    template.template,
    export.export,
    hand_over.hand_over,
    check.check,
    restore.restore,
    invite.invite,
    serve.serve,
    link.link,
):
    main.add_command(command)
