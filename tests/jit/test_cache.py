import pytest

MODULES = {
    "shapes": """
        class Side(IntEnum):
            LEFT = 1

        class Base(Value):
            x: float

            @inline
            def size(self) -> float:
                return self.x * 2

        class Arrow(Base):
            y: float = 10

        class Table(Record):
            bonus: int

        UP, LIMIT, WEIGHTS, TABLE = Arrow(1, 1), 100, np.array([1000]), Table(0)

        @rule
        def far(scale: int = 10000) -> int:
            return scale * 1

        @inline
        def make() -> float:
            return Arrow(0).y
    """,
    "user": """
        import shapes
        from shapes import TABLE, UP, WEIGHTS, far, make

        @rule
        def total() -> float:
            # a comment
            plain = UP.size() + make() + shapes.LIMIT + shapes.Side.LEFT
            return plain + WEIGHTS[0] + far() + TABLE.bonus

        @rule
        def word() -> str:
            return "only in the code"
    """,
}
TOTAL = "import user; print(int(user.total()))"
BASELINE = 11113


@pytest.mark.parametrize(
    ("module", "old", "new", "change", "rebuilt"),
    [
        ("shapes", "self.x * 2", "self.x * 3", 1, ["user"]),  # a constant's inherited method
        ("shapes", "y: float = 10", "y: float = 20", 10, ["user"]),
        ("shapes", "Arrow(1, 1), 100,", "Arrow(2, 1), 200,", 102, ["user"]),
        ("shapes", "LEFT = 1", "LEFT = 5", 4, ["user"]),
        ("shapes", "[1000]", "[2000]", 1000, ["user"]),
        ("shapes", "= 10000", "= 20000", 10000, ["shapes", "user"]),
        ("shapes", "scale * 1", "scale * 2", 10000, ["shapes"]),
        ("shapes", "Table(0)", "Table(7)", 7, []),
        ("user", "# a comment", "# another", 0, []),
        ("user", "import shapes\n", "import shapes\n\n\n", 0, []),
    ],
)
def test_an_edit_rebuilds_exactly_what_can_see_it(project, module, old, new, change, rebuilt):
    project.write(**MODULES)
    assert project.run(TOTAL) == str(BASELINE)
    before = project.objects()
    project.edit(module, old, new)
    assert project.run(TOTAL) == str(BASELINE + change)
    assert sorted(name.split("-")[0] for name in project.objects().keys() - before) == rebuilt


def test_a_warm_start_knows_its_texts_without_numba(project):
    project.write(**MODULES)
    code = "import sys, user; print(user.word(), 'numba' in sys.modules)"
    assert project.run(code) == "only in the code True"
    assert project.run(code) == "only in the code False"


def test_code_is_the_same_in_any_order_of_compiling(project):
    project.write(**MODULES)
    shapes_first = "import shapes; shapes.far(); " + TOTAL
    project.run(TOTAL, PYTHONHASHSEED="1")
    project.run(shapes_first, PYTHONHASHSEED="2", Q2GYM_CACHE=str(project.folder / "second"))
    assert len(project.objects()) == 2
    assert project.objects() == project.objects("second")


def test_processes_that_start_cold_together_all_succeed(project):
    project.write(**MODULES)
    processes = [project.start(TOTAL) for _ in range(6)]
    assert [each.communicate()[0].strip() for each in processes] == [str(BASELINE)] * 6
    assert len(project.objects()) == 2


def test_a_damaged_object_file_is_compiled_again(project):
    project.write(**MODULES)
    project.run(TOTAL)
    sound = project.objects()
    for path in project.folder.rglob("*.o"):
        path.write_bytes(path.read_bytes()[:-100])
    assert project.run(TOTAL) == str(BASELINE)
    assert project.objects() == sound


def test_an_unusable_cache_costs_only_a_warning(project):
    project.write(**MODULES)
    assert project.run(TOTAL, Q2GYM_CACHE=str(project.folder / "user.py")) == str(BASELINE)
    assert project.errors.count("set Q2GYM_CACHE to a writable folder") == 1


def test_a_long_compile_shows_progress(project):
    names = [f"part{n}" for n in range(8)]
    project.write(**dict.fromkeys(names, "@rule\ndef one() -> int:\n return 1"))
    rules = ", ".join(f"{name}.one" for name in names)
    code = f"import q2gym.jit, {', '.join(names)}; q2gym.jit.link({rules})"
    project.run(code)
    assert "8/8" in project.errors
    project.run(code)
    assert not project.errors


def test_a_compile_goes_on_alone_where_no_helper_can_start(project):
    code = (
        "import sys; from q2gym.jit import cache; from q2gym.engine import geometry\n"
        "sys.executable, cache.MANY_UNITS, cache.usable_cores = 'gone', 1, lambda: 2\n"
        "print(geometry.Vec3(3, 4, 0).length())"
    )
    assert project.run(code) == "5.0"
