"""Which of our textures takes the place of one that a level names and the data lacks."""

import re

from ..relief import seed_of
from .themes import MODULES

# The first pattern that is found in the name decides. A role takes its theme from the name's hash.
_WORDS = (
    ("clip|hint|skip|nodraw|caulk", "common/clip"),
    ("trigger", "common/trigger"),
    ("origin", "common/origin"),
    ("sky", "common/sky"),
    ("lava|magma", "common/lava"),
    ("slime|sewer|acid|tox|sludge", "common/slime"),
    (r"water|wter|wat\d|^\*", "common/water"),
    ("glass|window|wndow", "common/glass"),
    ("ladder", "common/ladder"),
    ("tele", "common/teleporter"),
    ("exit(?!dr)|endsign", "common/exit"),
    ("button|butn|btn|switch|lever|shoot", "common/button"),
    (r"door|dr\d|keydr", "door"),
    ("red.*(light|lite|lt)|(light|lite).*red|alarm", "common/lamp_red"),
    ("blu.*(light|lite|lt)|(light|lite).*blu", "common/lamp_blue"),
    (r"light|lite|lamp|[sw]e?lt[\d_]", "common/lamp"),
    ("crate|box", "common/crate"),
    ("caution|hazard|warn|stripe", "common/hazard"),
    ("grat|grill|mesh", "common/grate"),
    ("comp|screen|monitor|console", "common/screen"),
    ("pip|tube|cable", "common/pipes"),
    ("plat(?!e)|lift|elev", "common/lift"),
    ("rock|cliff|cave", "common/rock"),
    ("dirt|grass|sand|mud|ground|gravel", "common/dirt"),
    ("stair|step|tread", "tread"),
    ("floor|flor|flr|flat|tile", "floor"),
    ("ceil|roof", "ceiling"),
    ("trim|border|edge|band", "trim"),
    ("pillar|column|supp|beam", "pillar"),
    ("panel|tech|mach", "panel"),
)
_THEME_WORDS = (
    ("rust", "rust"),
    ("wood|plank|mine", "mine"),
    ("brick|brk|stone|castle", "citadel"),
    ("concrete|cement|crete", "bunker"),
    ("snow|frost|(?<![a-z])ice", "frost"),
)
# With no word to go by, most names get their folder's theme, so that a level hangs together.
_PLAIN_THEMES = "base", "rust", "bunker", "reactor"


def stand_in(name: str) -> str:
    """The name of one of ours. The frames of an animation, `+0x` and `+1x`, get the same."""
    folder, _, stem = name.lower().replace("\\", "/").rpartition("/")
    stem = re.sub(r"^\+.", "", stem)
    role = _first_match(_WORDS, stem) or "wall"
    if role.startswith("common/"):
        return f"q2gym/{role}"
    theme = folder.removeprefix("q2gym/")
    if theme not in MODULES:
        family = re.sub(r"[\d_]+[a-z]?$", "", stem)
        chooser = folder if seed_of(stem) % 3 else family
        theme = _first_match(_THEME_WORDS, stem) or _PLAIN_THEMES[seed_of(chooser) % 4]
    return f"q2gym/{theme}/{role}"


def _first_match(table: tuple[tuple[str, str], ...], text: str) -> str:
    return next((choice for pattern, choice in table if re.search(pattern, text)), "")
