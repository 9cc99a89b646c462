"""The exact odds of one shot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import frozen

from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.origin import Origin, in_words
from hulldown.core.state import SEVERITY, Effect, Outcome, UnitState, in_full
from hulldown.core.values import Later
from hulldown.display.table import Record, Table, Tabular, fraction, percent
from hulldown.engine.working import HasWorking, Working
from hulldown.errors import UnknownKey
from hulldown.spelling import unknown

if TYPE_CHECKING:
    from matplotlib.axes import Axes


NEVER, CERTAIN = Fraction(0), Fraction(1)


_chance = lru_cache(maxsize=4096)(Fraction)  # few are distinct, and each costs a gcd


class Chances(NamedTuple):
    """The odds of one plan against a unit in one state, which many shots may share."""

    outcomes: Frozen[Outcome, Fraction]
    details: tuple[tuple[Outcome, str, Fraction], ...]  # also the words that cannot come up
    states: Frozen[UnitState, Fraction]
    out_of_action: Fraction

    @classmethod
    def of(
        cls, effects: Iterable[tuple[Effect, int]], total: int, words: Mapping[str, Outcome]
    ) -> Chances:
        """From each effect's weight and their total. `words` are the system's own `outcomes`."""
        said: dict[Any, int] = dict.fromkeys(words, 0)
        states: dict[UnitState, int] = {}
        out = 0
        for (word, state), weight in effects:
            said[word] = said.get(word, 0) + weight
            states[state] = states.get(state, 0) + weight
            out += weight * state.out_of_action
        details = [(words.get(w, w), str(w), _chance(n, total)) for w, n in said.items()]
        details.sort(key=lambda detail: SEVERITY[detail[0]])
        outcomes: dict[Outcome, Fraction] = {}
        for outcome, _, chance in details:
            if chance:
                outcomes[outcome] = outcomes[outcome] + chance if outcome in outcomes else chance
        after = Frozen({state: _chance(weight, total) for state, weight in states.items()})
        return cls(Frozen(outcomes), tuple(details), after, _chance(out, total))


@frozen(eq=False, repr=False)
class Odds(Tabular, HasWorking, Keyed[Outcome, Fraction]):
    """The exact odds of one shot: a Fraction for each `Outcome`, or for a system's own word.

    Get one from `rules.odds`. It is made of the `chances` of a plan and the `working` of the shot.
    """

    _chances: Chances
    _working: Later[Working]

    @property
    def _entries(self) -> Frozen[Outcome, Fraction]:  # type: ignore[override]
        return self._chances.outcomes

    def __getitem__(self, outcome: Outcome | str) -> Fraction:
        if isinstance(outcome, str) and outcome in SEVERITY:
            return self._chances.outcomes.get(outcome, NEVER)  # type: ignore[arg-type,return-value]
        for _, word, chance in self._chances.details:
            if isinstance(outcome, str) and word == outcome:
                return chance
        words = [word for _, word, _ in self._chances.details]
        raise UnknownKey(unknown("outcome", outcome, [*Outcome, *words]))

    def __contains__(self, key: object) -> bool:
        return key in self._entries or key in self.details

    def __repr__(self) -> str:
        return f"Odds({', '.join(f'{word}={chance}' for word, chance in self.details.items())})"

    @property
    def details(self) -> Mapping[str, Fraction]:
        """The chances by `result.detail`: in the system's own words, where it has them."""
        return Frozen({word: chance for _, word, chance in self.possible()})

    def possible(self) -> list[tuple[Outcome, str, Fraction]]:
        """Each thing that can happen: its outcome, the system's word for it, and its chance."""
        return [detail for detail in self._chances.details if detail[2]]

    @property
    def states(self) -> Mapping[UnitState, Fraction]:
        """The chance of each state that the target may be left in."""
        return self._chances.states

    @property
    def out_of_action(self) -> Fraction:
        """The chance that the target ends destroyed or abandoned."""
        return self._chances.out_of_action

    @property
    def title(self) -> str:
        """The system and the shot, in words."""
        return self._working.value.title

    @property
    def gun(self) -> str | None:
        """The id of the gun that fires."""
        ids = self._working.value.ids
        return ids and ids.gun

    @property
    def ammo(self) -> str | None:
        """The round that is fired."""
        ids = self._working.value.ids
        return ids and ids.ammo

    @property
    def origins(self) -> frozenset[Origin]:
        """Where the numbers behind these odds came from."""
        return self._working.value.origins

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader should know: why there is no shot, or which conditions are ignored."""
        return tuple(self._working.value.remarks())

    def table(self) -> Table:
        rows = [(in_full(outcome, word), p, fraction(p)) for outcome, word, p in self.possible()]
        notes = list(self.notes)
        # One outcome can leave several states, so list them.
        if len(self.states) > max(1, len(rows)):
            left: dict[str, Fraction] = {}
            for state, chance in self.states.items():
                shown = "destroyed" if state.destroyed else str(state)  # a wreck is a wreck
                left[shown] = left.get(shown, NEVER) + chance
            notes += ["The target is left:", *(f"  {s}: {percent(p)}" for s, p in left.items())]
        if origins := in_words(self.origins):
            notes.append(f"The numbers used are: {origins}.")
        return Table(self.title, ("outcome", "chance", "exactly"), rows, notes)

    def records(self) -> list[Record]:
        rows = [(str(outcome), word, p, fraction(p)) for outcome, word, p in self.possible()]
        if any(word != outcome for outcome, word, _ in self._chances.details):
            return Table("", ("outcome", "detail", "chance", "exactly"), rows).records()
        return Table("", ("outcome", "chance", "exactly"), [row[1:] for row in rows]).records()

    def plot(self, ax: Axes | None = None) -> Axes:
        """The outcomes as one stacked bar, on `ax` or on new axes."""
        return outcome_bars(ax, self._working.value.matchup, {self.system: self}, self.notes)


def outcome_bars(
    ax: Axes | None, title: str, odds: Mapping[str, Odds], notes: Iterable[str]
) -> Axes:
    from hulldown.display import plots  # a game that only rolls shots need not wait for it

    ax = plots.plot_axes(ax, title, "chance (%)", "system", (9, 1.8 + 0.4 * len(odds)), notes)
    parts = {outcome.label: [each[outcome] for each in odds.values()] for outcome in Outcome}
    return plots.stacked_bars(ax, list(odds), parts)
