"""What a bot has in mind. The rules never read it."""

from ...engine.geometry import Vec3
from ...jit import Long, Scratch


class Memory(Scratch):
    """What a bot forgets when it dies or changes level. Times are frames."""

    map_name: str
    enemy: int  # the slot of whom it saw last
    sighted_at: int  # when that came into view
    seen_at: int
    clue: Vec3  # where an enemy was last seen or heard
    clue_until: int
    aim_error: Vec3  # angles
    sidestep: float  # 1 for the left, -1 for the right
    sidestep_until: int

    goal: int  # in the graph
    goal_until: int
    taste: int  # varies which items it prefers; 0 for no preference
    shunned: int  # a goal on the way to which it got stuck
    shunned_until: int
    anchor: Vec3  # where it has been lingering
    anchored_at: int
    haunt: Vec3  # the same, more widely and for longer
    haunted_at: int
    restless_until: int  # while it is making for other parts
    escape: Vec3  # the direction in which it is trying to get free
    escape_until: int


class Brain(Memory):
    skill: int  # from 1 to 5, or 0 if the player is no bot
    random_state: Long  # 0 until its first step
