"""Small levels, each of which has only one way from its start to its exit."""

from q2gym import Game
from q2gym.mapping import Blueprint

START, END = (64, 128), (704, 128)


def hall(height=320):
    plan = Blueprint("course")
    plan.room((0, 768), (0, 256), height=height)
    return plan


def finished(plan):
    plan.start(START)
    plan.exit(END)
    return plan


def terrace(top):
    plan = hall()
    plan.block((512, 768), (0, 256), (0, top))
    return plan


def stairs():
    plan = terrace(128)
    plan.stairs((256, 512), (0, 256), (0, 128), up="east")
    return finished(plan)


def cliff():
    plan = hall()
    plan.block((0, 256), (0, 256), (0, 128))
    return finished(plan)


def ledge():
    return finished(terrace(40))


def moat():
    plan = hall()
    plan.pool((336, 432), (0, 256), liquid="lava")
    return finished(plan)


def crawlway():
    plan = hall()
    plan.block((320, 448), (0, 256), (40, 320))
    return finished(plan)


def sump():
    plan = hall()
    plan.pool((192, 576), (0, 256), depth=160)
    plan.block((352, 416), (0, 256), (-64, 320))
    return finished(plan)


def ladder():
    plan = terrace(160)
    plan.ladder((496, 128), top=160, facing="east")
    return finished(plan)


def lift():
    plan = terrace(160)
    plan.lift((384, 512), (64, 192), top=160)
    return finished(plan)


def pad():
    plan = terrace(160)
    plan.jump_pad((256, 128), to=(592, 128))
    return finished(plan)


def teleporter():
    plan = hall()
    plan.block((352, 416), (0, 256), (0, 320))
    plan.teleporter((256, 128), to=(496, 128))
    return finished(plan)


def two_rooms(**door):
    plan = Blueprint("course")
    first, second = plan.room((0, 256), (-256, 256)), plan.room((512, 768), (0, 256))
    plan.door(plan.corridor(first, second), **door)
    return finished(plan)


def locked_door():
    plan = two_rooms(key="red")
    plan.key((128, -192), "red")
    return plan


def button_door():
    plan = two_rooms(name="gate")
    plan.button((128, -240), facing="south", opens="gate")
    return plan


def guarded_door():
    plan = two_rooms(name="gate")
    plan.add("monster_soldier_light", (128, -192), deathtarget="gate")
    return plan


def hidden_door():
    return two_rooms(hidden=True)


def steps_to_exit(game: Game, limit=600):
    """`None` if nobody takes it in time."""
    for step in range(limit):
        game.step()
        if game.exit is not None:
            return step
    return None


def advised_steps(env, seed=0, limit=2000):
    """Yields the info of each step in which the expert's advice is followed."""
    env.reset(seed=seed)
    for _ in range(limit):
        *_, terminated, truncated, info = env.step(env.unwrapped.expert_action())
        yield info
        if terminated or truncated:
            return
