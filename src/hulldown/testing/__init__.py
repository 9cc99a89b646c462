"""Hypothesis strategies, and the checks on a resolver. Needs the `testing` extra."""

from importlib.util import find_spec

from hulldown.errors import MissingExtra

if find_spec("hypothesis") is None:
    raise MissingExtra("hulldown.testing needs Hypothesis: pip install 'hulldown[testing]'")

from hulldown.testing.conformance import check_orderings, check_resolver
from hulldown.testing.strategies import dice, guns, shots, states, vehicles

__all__ = ["check_orderings", "check_resolver", "dice", "guns", "shots", "states", "vehicles"]
