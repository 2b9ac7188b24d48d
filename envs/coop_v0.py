"""Co-op: several agents and bots play through a level, and any one's exit ends it.

`docs/multi-agent.md` lists the options.
"""

from .match_forms import MatchForms

__all__ = ["env", "parallel_env", "vector_env"]

_forms = MatchForms({"mode": "coop", "level": "outpost", "time_limit": 10})
env, parallel_env, vector_env = _forms.env, _forms.parallel_env, _forms.vector_env
