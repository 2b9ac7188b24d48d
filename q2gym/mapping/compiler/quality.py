"""How hard the compiler works. Neither choice changes what stops a trace."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bounce:
    spacing: int  # light is gathered at every nth sample
    rays: int


@dataclass(frozen=True)
class Quality:
    effort: int  # sides tried for each node
    cluster_size: float  # units: a cell no larger than this is one cluster
    soft_shadows: bool
    shadow_spacing: int  # samples: a thinner shadow may be missed
    patch_size: float  # units: the parts into which a glowing face is cut
    bounces: tuple[Bounce, ...]  # each gathers the direct light and the bounce before it
    # With none, faces that turn the same way in the same cluster share one rough bounce.


DRAFT = Quality(
    effort=16, cluster_size=256, soft_shadows=False, shadow_spacing=4, patch_size=128, bounces=()
)
FULL = Quality(
    effort=96,
    cluster_size=128,
    soft_shadows=True,
    shadow_spacing=1,
    patch_size=64,
    bounces=(Bounce(8, 24), Bounce(2, 64)),
)
