"""Keep the list of all that a saved game can hold, and a sample of each format, up to date.

Run it after adding a field or a stored rule, or a migration. It refuses to forget an entry that
no migration accounts for.
"""

from __future__ import annotations

import ast
import inspect
import shutil
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click
import gymnasium as gym

from q2gym.jit import Record, kinds, layout
from q2gym.jit.rules import DEFINED, Rule
from q2gym.mapping import Blueprint
from q2gym.runtime.saves import migrations
from q2gym.runtime.saves.columns import columns
from q2gym.runtime.saves.names import GAME, current_names
from q2gym.wrappers.replay_writer import FORMAT as REPLAY_FORMAT
from q2gym.wrappers.replays import ReplayRecorder

SAMPLES = Path(__file__).parent.parent / "tests" / "runtime" / "samples"
LISTING = SAMPLES / "stored.txt"

Entries = dict[tuple[str, str], str]  # from a sort and a name to what is promised of it


def current_entries() -> Entries:
    entries: Entries = {("name", name): "" for name in _stored_names()}
    for name, (kind, _, shape, _) in columns().items():
        entries["field", name] = " ".join(map(str, (_type_of(kind), *shape)))
        if isinstance(kind, kinds.Number) and kind.enum:
            prefix = f"{kind.enum.__module__.rpartition('.')[2]}.{kind.enum.__name__}"
            for member, value in kind.enum.__members__.items():
                entries["enum", f"{prefix}.{member}"] = str(int(value))
    return entries


def listed_entries() -> tuple[int, Entries]:
    """With the format that they are of."""
    heading, *lines = LISTING.read_text().splitlines()
    rows = ([*line.split("\t"), ""] for line in lines)
    return int(heading.split()[1]), {(sort, name): promise for sort, name, promise, *_ in rows}


def lost_entries(version: int, listed: Entries, current: Entries) -> list[str]:
    """Those that an old save may hold, and that no migration leads to a place in today's game."""
    lost, things = [], current_names().things
    for (sort, old), promise in listed.items():
        name: str | None = old
        is_converted = False
        for migration in migrations.MIGRATIONS[version - 1 :]:
            changes = {"field": migration.fields, "name": migration.names}.get(sort, {})
            name = name and migrations.renamed(name, changes)
            is_converted |= any(f"{name}.".startswith(f"{each}.") for each in migration.converted)
        is_kept = name in things if sort == "name" else current.get((sort, name or "")) == promise
        if name and not (is_kept or is_converted):
            lost.append(f"{sort} {old} {promise}".strip())
    return lost


def _type_of(kind: kinds.Kind) -> str:
    if isinstance(kind, kinds.Number):
        return kind.dtype.name
    return "rule" if isinstance(kind, kinds.Callback) else str(kind)


def _stored_names() -> Iterator[str]:
    """Records of the classes that fields hold, and callbacks that a rule uses as a value."""
    names, stored = current_names(), {column.kind for column in columns().values()}
    values, attributes = _used_as_values()
    for record in names.things.values():
        if isinstance(record, Record):
            values += [part for key, part in vars(record).items() if key in attributes]
    ids = {each._id for each in values if isinstance(each, Rule | Record)}
    for number, name in names.by_id.items():
        thing = names.things[name]
        is_row = isinstance(thing, Record) and layout.kind_of(type(thing)) in stored
        is_callback = number in ids and thing._as_callback() in stored
        if repr(thing).startswith(GAME) and (is_row or is_callback):
            yield name


def _used_as_values() -> tuple[list[object], set[str]]:
    """The globals that the game's rules name without calling them, and the attributes that they
    read where they store a callback.
    """
    values: list[object] = []
    attributes: set[str] = set()
    rules = (x for module, own in DEFINED.items() if module.startswith(GAME) for x in own.values())
    for rule in rules:
        tree = ast.parse(textwrap.dedent(inspect.getsource(rule.function)))
        unused = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
        unused |= {id(node.test) for node in ast.walk(tree) if isinstance(node, ast.If)}
        scope = rule.function.__globals__
        for storing in filter(_stores_a_callback, ast.walk(tree)):
            attributes |= {x.attr for x in ast.walk(storing) if isinstance(x, ast.Attribute)}
        for node in ast.walk(tree):
            if id(node) in unused or not isinstance(getattr(node, "ctx", None), ast.Load):
                continue
            if isinstance(node, ast.Name):
                values.append(scope.get(node.id))
            elif isinstance(node, ast.Attribute):
                owner = scope.get(node.value.id) if isinstance(node.value, ast.Name) else None
                values.append(getattr(owner, node.attr, None) if inspect.ismodule(owner) else None)
    return values, attributes


def _stores_a_callback(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "attr", None) == "schedule"
    stored = (name for name, each in columns().items() if isinstance(each.kind, kinds.Callback))
    targets = ast.walk(node.targets[0]) if isinstance(node, ast.Assign) else ()
    names = {each.attr for each in targets if isinstance(each, ast.Attribute)}
    return bool(names) and any(name.rpartition(".")[2] in names for name in stored)


def write_samples() -> None:
    """Only those that are missing: an old one is what shows that its format still opens."""
    save = SAMPLES / f"format-{migrations.newest_format()}.q2save"
    replay = SAMPLES / f"format-{REPLAY_FORMAT}.q2replay"
    plan = Blueprint("sample")
    plan.room((-64, 320), (-96, 96))
    plan.start((0, 0))
    plan.add("weapon_shotgun", (64, 0))
    plan.add("monster_soldier", (280, -40), angle=180)
    plan.add("monster_gunner", (280, 40), angle=180)
    plain = gym.make("Quake2-v0", level=plan, observation="status", actions="raw", skill=0)
    with tempfile.TemporaryDirectory() as folder:
        with ReplayRecorder(plain, folder) as env:
            env.reset(seed=0)
            for step in range(40):
                env.step(env.get_wrapper_attr("expert_action")())
                if step == 20 and not save.exists():
                    env.get_wrapper_attr("snapshot")().save(save)
        if not replay.exists():
            shutil.copy(env.paths[0], replay)
            shutil.copytree(Path(folder) / "maps", SAMPLES / "maps", dirs_exist_ok=True)


@click.command(help=__doc__)
@click.option("--afresh", is_flag=True, help="Forget all formats. Only before the first release.")
def main(afresh: bool) -> None:
    current = current_entries()
    if afresh:
        shutil.rmtree(SAMPLES, ignore_errors=True)
        SAMPLES.mkdir()
    elif lost := lost_entries(*listed_entries(), current):
        raise click.ClickException("these need a migration:\n" + "\n".join(lost))
    lines = ("\t".join((*key, current[key])).rstrip() for key in sorted(current))
    LISTING.write_text("\n".join([f"format {migrations.newest_format()}", *lines, ""]))
    write_samples()


if __name__ == "__main__":
    main()
