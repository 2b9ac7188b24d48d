"""`q2gym cache`: what the cache holds, and emptying it."""

import shutil

import click

from ..storage import CACHE_BOUNDS, cache_folder, cached_files

MIB = 1 << 20


@click.group(invoke_without_command=True)
@click.pass_context
def cache(context: click.Context) -> None:
    """Say where compiled code and prepared levels are kept, and their size."""
    if context.invoked_subcommand:
        return
    click.echo(cache_folder())
    for kind, bound in CACHE_BOUNDS.items():
        click.echo(f"  {kind}: {_size(kind) / MIB:,.0f} MiB, of at most {bound // MIB:,}")


@cache.command()
def clear() -> None:
    """Delete compiled code and prepared levels, which are made again as needed. The demo stays."""
    freed = sum(map(_size, CACHE_BOUNDS))
    for kind in CACHE_BOUNDS:
        if (folder := cache_folder() / kind).exists():
            shutil.rmtree(folder.resolve())
    click.echo(f"Freed {freed / MIB:,.0f} MiB in {cache_folder()}.")


def _size(kind: str) -> int:
    return sum(status.st_size for _, status in cached_files(kind))
