import gc

import llvmlite.binding as llvm
import numpy as np
import pytest

from q2gym.errors import CompileError
from q2gym.jit import allocate_worlds, machine, symbols


def test_values_have_operators_properties_and_defaults(define):
    toy = define("""
        class Arrow(Value):
            SCALE: ClassVar[int] = 10
            x: float
            y: float = 4

            @inline
            def __rmul__(self, k: float) -> Arrow:
                return Arrow(self.x * k, y=self.y * k)

            @inline
            def __getitem__(self, axis: int) -> float:
                return self.y if axis else self.x

            @property
            @inline
            def length(self) -> float:
                return math.sqrt(self.x * self.x + self.y * self.y)

            @inline
            def moved(self, dx: float = 1, dy: float = 0) -> Arrow:
                return Arrow(self.x + dx, self.y + dy)

        class Quiver(Struct):
            arrows: Annotated[Array[Arrow], 2]

        @rule
        def use(quiver: Quiver) -> tuple[float, bool, float]:
            quiver.arrows[1] = 2 * Arrow(3)
            arrow = quiver.arrows[1]
            return arrow.length, arrow.moved(dy=2) == Arrow(7, 10), arrow[1] * arrow.SCALE
    """)
    assert toy.use(toy.Quiver()) == (10, True, 80)


def test_a_copied_world_keeps_its_references_callbacks_and_texts(define):
    toy = define("""
        @rule
        def bite(self: Thing) -> None:
            self.enemy.health -= 3
            self.enemy.name = self.enemy.name or "bitten"

        @rule
        def run(world: Place) -> None:
            for thing in world.things:
                if thing.think is not None and thing.world == world:
                    thing.think(thing)
    """)
    worlds = allocate_worlds(toy.Place, 2)
    worlds[0].things[1].enemy, worlds[0].things[1].think = worlds[0].things[2], toy.bite
    worlds.numpy()[1] = worlds.numpy()[0]
    toy.run(worlds[1])
    assert [(w.things[2].health, w.things[2].name) for w in worlds] == [(0, ""), (-3, "bitten")]


def test_is_compares_callbacks_enums_and_references(define):
    toy = define("""
        @rule
        def idle(self: Thing) -> None:
            self.think, self.kind, self.enemy = idle, Kind.A, self

        @rule
        def same(e: Thing) -> tuple[bool, bool, bool, bool]:
            return e.think is idle, e.kind is Kind.A, e.enemy is e, not e.enemy
    """)
    thing = allocate_worlds(toy.Place, 1)[0].things[0]
    assert toy.same(thing) == (False, False, False, True)
    toy.idle(thing)
    assert toy.same(thing) == (True, True, True, False)


def test_records_are_tables_that_a_world_can_refer_to(define):
    toy = define("""
        class Step(Record):
            sound: str
            distances: tuple[float, ...]
            then: Callable[[int], int] | None = None

        class Walker(Struct):
            step: Step

        @rule
        def twice(n: int) -> int:
            return 2 * n

        LIMP = Step("limp.wav", (1.5, 2), twice)

        @rule
        def walk(walker: Walker) -> tuple[str, float]:
            step, walker.step, total = walker.step, LIMP, 0.0
            for distance in step.distances:
                total += distance
            return step.sound, total + step.then(4) if step else total
    """)
    walker = toy.Walker()
    assert not walker.step
    assert toy.walk(walker) == ("", 0)
    assert walker.step is toy.LIMP
    assert toy.walk(walker) == ("limp.wav", 11.5)


def test_a_callable_record_is_a_callback_with_data(define):
    toy = define("""
        class Heal(Record):
            amount: int

            @rule
            def __call__(self, thing: Thing) -> None:
                thing.health += self.amount

        SIP, GULP = Heal(1), Heal(10)

        @rule
        def drink(thing: Thing) -> None:
            if thing.think:
                thing.think(thing)
            SIP(thing)
            thing.think = GULP if thing.health < 5 else drink
    """)
    thing = allocate_worlds(toy.Place, 1)[0].things[0]
    toy.drink(thing)
    assert thing.think is toy.GULP
    toy.drink(thing)
    toy.SIP(thing)
    assert (thing.health, thing.think) == (13, toy.drink)


def test_clearing_a_base_leaves_the_fields_of_its_subclass(define):
    toy = define("""
        class Life(Struct):
            name: str
            health: int

        class Career(Life):
            score: int

        @rule
        def end(life: Life) -> None:
            life.clear()
    """)
    career = toy.Career(health=5, score=7)
    toy.end(career)
    assert (career.health, career.score) == (0, 7)


def test_a_search_runs_until_it_finds_nobody(define):
    toy = define("""
        class Enemies(Search[Thing]):
            start: Thing

            @inline
            def first(self) -> Thing:
                return self.start

            @inline
            def after(self, previous: Thing) -> Thing:
                return previous.enemy

        @rule
        def total(start: Thing) -> int:
            health = 0
            for enemy in Enemies(start):
                health += enemy.health
            return health
    """)
    a, b, c, _ = allocate_worlds(toy.Place, 1)[0].things
    a.enemy, b.enemy, a.health, b.health, c.health = b, c, 1, 10, 100
    assert toy.total(a) == 110


def test_loops_swap_and_count_as_in_python(define):
    toy = define("""
        @rule
        def series(n: int) -> int:
            a, b = 0, 1
            for step in range(n, 0, -2):
                for weight in (1, 3):
                    a, b = b, a + b * weight + step
                if rest := a % 3:
                    b += rest
            return a
    """)
    assert [toy.series(n) for n in range(9)] == [toy.series.function(n) for n in range(9)]


def test_assigning_a_struct_copies_it(define):
    toy = define("""
        @rule
        def clone(world: Place) -> None:
            world.things[1] = world.things[0]
            world.things[0].clear()
    """)
    world = allocate_worlds(toy.Place, 1)[0]
    world.things[0].at = toy.Pair(1, 2)
    toy.clone(world)
    assert [thing.at for thing in world.things][:2] == [toy.Pair(0, 0), toy.Pair(1, 2)]


def test_results_reach_python_whole(define):
    toy = define("""
        class Found(Value):
            exact: bool
            who: Thing
            at: Pair

        @rule
        def find(world: Place) -> tuple[int, Found]:
            return 7, Found(True, world.things[3], Pair(2))
    """)
    world = allocate_worlds(toy.Place, 2)[1]
    assert toy.find(world) == (7, toy.Found(True, world.things[3], toy.Pair(2, 0.5)))


@pytest.mark.parametrize("index", [-1, 3, 3000])
def test_every_kind_of_table_checks_its_index(define, index):
    toy = define("""
        TABLE = np.array([5, 6, 7])

        @rule
        def look(world: Place, which: int, i: int) -> float:
            return TABLE[i] if which == 0 else (5, 6, 7)[i] if which == 1 else world.samples[i]
    """)
    world = allocate_worlds(toy.Place, 1)[0]
    world.samples = np.float32([5, 6, 7])
    for which in range(3):
        assert toy.look(world, which, 2) == 7
        with pytest.raises(IndexError, match=r"toy_\d+\.py:\d+: in look"):
            toy.look(world, which, index)


def test_errors_at_run_time_name_their_line(define):
    toy = define("""
        @rule
        def forever(x: int) -> int:
            return forever(x + 1) * 3 + forever(x + 2) if x else 0

        @rule
        def fail(thing: Thing, how: int) -> None:
            assert how, "how is zero"
            if how == 1:
                raise ValueError("as asked")
            thing.think(thing)
    """)
    thing = allocate_worlds(toy.Place, 1)[0].things[0]
    first = toy.fail.function.__code__.co_firstlineno
    for how, error, line in [(0, AssertionError, 2), (1, ValueError, 4), (2, LookupError, 5)]:
        with pytest.raises(error, match=rf"toy_\d+\.py:{first + line}: in fail"):
            toy.fail(thing, how)
    with pytest.raises(RecursionError, match="in forever"):
        toy.forever(1)
    assert toy.forever(0) == 0


MISTAKES = {
    "the result needs a type annotation": "@rule  # here\ndef f(e: Thing):\n pass",
    "'x' needs a type annotation": "@rule  # here\ndef f(x) -> None:\n pass",
    "only a callback can be None": "@rule  # here\ndef f(e: Thing | None) -> None:\n pass",
    "return scratch": "class S(Scratch):\n n: int\n@rule  # here\ndef f() -> S:\n return S()",
    "cannot hold a lambda": "@rule  # here\ndef f() -> int:\n return (lambda: 1)()",
    "top of a module": "def make(n):\n @inline  # here\n def f() -> int:\n  return n\nf = make(1)",
    "cannot have a default": "class E(Struct):  # here\n health: int = 100",
    "scratch cannot hold a reference": (
        "class Hit(Scratch):  # here\n who: Thing\n@rule\ndef f() -> None:\n Hit()"
    ),
    "cannot be made in a loop": (
        "class S(Scratch):\n n: int\n@rule\ndef f() -> None:\n for _ in range(2):\n  S()  # here"
    ),
    "'y' may be used before it is set": (
        "@rule\ndef f(x: int) -> int:\n if x > 0:\n  y = 5\n return y  # here"
    ),
}
MISTAKEN_LINES = {
    "the result must be int, not float": "return 3 * 1.5",
    "'health' must be int, not float": "e.health -= 2.5",
    "did you mean 'health'": "e.helth = 5",
    "a Pair is a value": "e.at.x = 5",
    "missing a required argument": "f()",
    "'think' must be": "e.think = f",
    "cannot use print": "print(e.health)",
    "test a reference or a record with `if`": "return int(e.enemy is None)",
    "'missing' is not defined": "return missing",
    "cannot use list": "return [1, 2][0]",
    "cannot be both": "return e.health or e.name",
    "only Python can assign": "e.world.samples = e.world.samples",
    "can make only scratch": "Thing()",
    "constant message": "raise ValueError(e.name)",
}
for message, line in MISTAKEN_LINES.items():
    MISTAKES[message] = f"@rule\ndef f(e: Thing) -> int:\n {line}  # here\n return 0"


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_names_its_file_and_line(define, tmp_path, message):
    with pytest.raises(CompileError) as caught:
        define(MISTAKES[message] + "\nlink(f)")
    [path] = tmp_path.glob("toy_*.py")
    line = next(n for n, text in enumerate(path.read_text().split("\n"), 1) if "# here" in text)
    assert str(caught.value).startswith(f"{path}:{line}: ")
    assert message in str(caught.value)


def test_python_cannot_hand_over_the_wrong_thing(define):
    toy = define("""
        @rule
        def heal(thing: Thing, amount: int) -> None:
            thing.health += amount
    """)
    world, other = allocate_worlds(toy.Place, 2)
    thing = world.things[0]
    for arguments in [(None, 1), (world, 1), (thing, 1.5), (thing,)]:
        with pytest.raises(TypeError):
            toy.heal(*arguments)
    for owner, name, value, error in [
        (thing, "think", toy.heal, TypeError),
        (thing, "helth", 5, AttributeError),
        (thing, "low", 256, OverflowError),
        (thing, "enemy", other.things[1], ValueError),
        (world, "samples", np.zeros(3), TypeError),
        (world, "samples", np.zeros(6, np.float32)[::2], TypeError),
    ]:
        with pytest.raises(error):
            setattr(owner, name, value)
    assert not world.things.numpy().tobytes().strip(b"\0")


def test_a_view_keeps_its_memory_and_shared_arrays_alive(define):
    toy = define("""
        @rule
        def last(thing: Thing) -> float:
            return thing.world.samples[999_999]
    """)
    thing = allocate_worlds(toy.Place, 1)[0].things[0]
    thing.world.samples = np.arange(1_000_000, dtype=np.float32)
    gc.collect()
    assert toy.last(thing) == 999_999


def test_a_notebook_can_correct_and_redefine_rules_and_structs(define):
    other = define("@rule\ndef fine() -> int:\n return 1")
    notebook = vars(define(""))

    def cell(source):
        exec(source, notebook)

    cell("@rule\ndef inner() -> int:\n return oops\n@rule\ndef outer() -> int:\n return inner()")
    with pytest.raises(CompileError):
        notebook["outer"]()
    assert other.fine() == 1
    for value in (2, 3):
        cell(f"@rule\ndef inner() -> int:\n return {value}")
        assert notebook["outer"]() == value
    for fields in (" b: int", " a: Double\n b: int"):
        cell(f"class Q(Struct):\n{fields}\n@rule\ndef fill(q: Q) -> None:\n q.b = 7")
        q = notebook["Q"]()
        notebook["fill"](q)
        assert q.b == 7


def test_a_symbol_that_nothing_provides_is_refused(define, tmp_path):
    toy = define("@rule\ndef wave(x: float) -> float:\n return math.sin(x)")
    toy.wave(0)
    [path] = (tmp_path / "cache").rglob("*.o")
    assert "sin" in symbols.undefined(path.read_bytes())
    with pytest.raises(CompileError, match="needs s_n"):
        symbols.bind("toy", path.read_bytes().replace(b"sin\0", b"s_n\0"), set())


@pytest.mark.parametrize("system", ["unknown-linux-gnu", "apple-macosx11", "pc-windows-msvc-elf"])
def test_the_needed_symbols_are_read_from_each_systems_objects(system):
    architecture = machine.new_target_machine().triple.partition("-")[0]
    target = llvm.Target.from_triple(f"{architecture}-{system}").create_target_machine()
    module = llvm.parse_assembly("""
        declare double @sin(double)
        define double @wave(double %x) {
            %y = call double @sin(double %x)
            ret double %y
        }""")
    assert symbols.undefined(target.emit_object(module)) == {"sin"}
