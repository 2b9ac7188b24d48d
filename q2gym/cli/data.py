"""`q2gym data`: what game data there is, and getting the demo."""

import os
import sys
from pathlib import Path

import click

from ..assets import GameData, demo
from ..assets.installs import chosen_data, find_data, installs, open_data
from ..errors import Q2GymError


@click.group(invoke_without_command=True)
@click.pass_context
def data(context: click.Context) -> None:
    """Say which Quake II game data was found."""
    if context.invoked_subcommand:
        return
    used = find_data()
    found = list(installs())
    _describe(f"Using {'Q2GYM_DATA' if chosen_data() else found[0][0]}", used)
    for origin, folder in found:
        try:
            if (other := open_data(folder)).sources != used.sources:
                _describe(f"Also found {origin}", other)
        except Q2GymError as error:
            click.echo(f"Also found {origin}, which is unusable: {error}")


@data.command()
@click.option("--accept-licence", "--accept-license", "accepted", is_flag=True, help="Do not ask.")
@click.option(
    "--installer",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Unpack this copy of q2-314-demo-x86.exe instead of downloading it.",
)
def fetch(accepted: bool, installer: Path | None) -> None:
    """Show the licence of id's free demo and, with consent, install the demo (39 MB)."""
    if not demo.is_installed():
        click.echo(demo.licence_in(installer) if installer else demo.LICENCE_SUMMARY)
        if not (accepted or _consents()):
            raise click.ClickException(
                "Nothing was installed. To accept the licence without being asked, run "
                "`q2gym data fetch --accept-licence`."
            )
        demo.install_demo(installer)
    _describe("The demo is installed", open_data(demo.demo_folder()))
    if chosen := os.environ.get("Q2GYM_DATA"):
        click.echo(f"Q2GYM_DATA is {chosen!r}, which takes precedence. Unset it to use this demo.")


def _consents() -> bool:
    try:
        return click.confirm("Do you accept the licence?")
    except click.Abort:  # nobody is there to answer
        click.echo(file=sys.stderr)
        return False


def _describe(heading: str, found: GameData) -> None:
    click.echo(f"{heading}: {found}")
    levels = " ".join(found.levels()) or "none"
    click.echo(click.wrap_text(levels, initial_indent="  levels: ", subsequent_indent=" " * 10))
