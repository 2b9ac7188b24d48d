"""Deathmatch, free for all or in teams, among agents and bots.

`docs/multi-agent.md` lists the options.
"""

from .match_forms import MatchForms

__all__ = ["env", "parallel_env", "vector_env"]

_forms = MatchForms({"mode": "deathmatch", "level": "arena"})
env, parallel_env, vector_env = _forms.env, _forms.parallel_env, _forms.vector_env
