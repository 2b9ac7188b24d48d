import subprocess
import sys

from .archives import SAMPLES

MOD = """
import multiprocessing, sys
import q2gym
from q2gym.modding import Entity, entity_class, rule

@rule
def tick(self: Entity) -> None:
    self.health += 1
    self.schedule(tick)

@entity_class("misc_counter")
def counter(self: Entity) -> None:
    self.schedule(tick)

def go_on(game):
    game.step()
    return game

if __name__ == "__main__":
    game = q2gym.Game.load(sys.argv[1])
    game.spawn("misc_counter", targetname="a text of this process")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        [back] = pool.apply(go_on, [go_on(game)]).entities("misc_counter")
        pool.close()
        pool.join()
    print(back.health, back.targetname)
"""


def test_a_scripts_own_rules_work_in_a_spawned_process(tmp_path):
    """There the script is a module of another name, so its rules have other ids."""
    (script := tmp_path / "mod.py").write_text(MOD)
    command = [sys.executable, script, SAMPLES / "format-1.q2save"]
    assert subprocess.check_output(command, text=True, timeout=300) == "2 a text of this process\n"
