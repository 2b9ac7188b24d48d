"""`q2gym compile`: from a `.map` to a `.bsp`."""

from pathlib import Path

import click

from ..assets.files import Member
from ..assets.installs import find_data
from ..errors import DataNotFoundError
from ..storage import atomic_file


@click.command("compile")
@click.argument("source", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the map.  [default: SOURCE with the suffix .bsp]",
)
@click.option("--draft", is_flag=True, help="Be quick, with coarser light and visibility.")
def compile_command(source: Path, output: Path | None, draft: bool) -> None:
    """Compile a .map from a level editor into a playable .bsp."""
    from ..runtime.compiling import NO_DATA, file_source

    output = output or source.with_suffix(".bsp")
    if output.resolve() == source.resolve():
        raise click.UsageError(f"{output} is the source itself; name another file with -o")
    try:
        data = find_data()
    except DataNotFoundError:
        data = NO_DATA
        click.echo("No game data was found, so built-in textures tint the light.", err=True)
    try:
        compiled = file_source(Member(source), data).build(draft)
        with atomic_file(output) as file:
            file.write(compiled)
    except OSError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Wrote {output} ({len(compiled) // 1024} KiB)")
