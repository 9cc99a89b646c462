"""Release 0.2.0 pickled a stand-in state under this name, and such pickles must still open."""

from hulldown.core.state import unpickled_stand_in

_unpickled = unpickled_stand_in
