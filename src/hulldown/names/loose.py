"""Finding the entries that fit a name as a player writes it, or that come near it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from hulldown.core.armoury import Gun, Ref, Vehicle, guns_of
from hulldown.errors import ShotError
from hulldown.names.designations import (
    LONGEST_NAME,
    NATIONS,
    Designation,
    calibre,
    designation,
    is_word,
)
from hulldown.spelling import folded, quoted

_GUN_CARRIAGES = {"assault gun", "tank destroyer", "self-propelled gun"}
_KINDS_OF_CLASS = {  # the kinds of vehicle that each word for a class allows
    "tank": {"tank", *_GUN_CARRIAGES},
    "tankette": {"tank", *_GUN_CARRIAGES, "carrier"},
    "self_propelled": _GUN_CARRIAGES,
    "car": {"armoured car", "soft"},
    "half_track": {"half-track", *_GUN_CARRIAGES},
    "carrier": {"carrier", "half-track"},
}
_ROLE_WORDS = {"scout", "cavalry", "fast", "amphibious", "airborne", "tractor"}
_LIGHT = {"light", "tankette"}
_LAST_YEAR = 1945

_MOST_PARTS = 5  # as in Tank, Medium, M4A1
_PERIODS = {"early", "mid", "late", "production"}
_WEAPONS = {"gun", "howitzer", "rifle", "anti_aircraft"}
_BARREL_LENGTH = re.compile(r"(?<![a-z])l ?/? ?(\d\d)(?:[.,]\d\d?)?(?![\d/])", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_TELLING_NUMBER = re.compile(
    r"\b[a-kn-z]\d\d+|(?<!\d)(?!1[89]\d\d)\d{3,}"
)  # T34 or 251, but no year
_CALIBRE_FIRST = re.compile(r"\W*\d[\d.,]*\W*(?:[mc]m|in|pdr|pounder)", re.IGNORECASE)


class EntryNames(NamedTuple):
    """An entry's names, and all their terms and classes together."""

    names: list[Designation]
    terms: frozenset[str]
    classes: frozenset[str]

    def given(self, typed: Designation) -> frozenset[str]:
        """The terms of the names typed in full: `M3A1` is not all of `M3A1 half-track`."""
        return frozenset(
            term
            for terms, classes, _ in self.names
            if terms <= typed.terms
            and (typed.classes or not classes or any(map(_is_proper_name, terms)))
            for term in terms
        )

    def is_lettered(self, terms: frozenset[str]) -> bool:
        """Whether the terms lack the last letter of a mark: a Toldi II is not a Toldi IIA."""
        is_mark = any(re.fullmatch(r"[a-z]{5,} \d", term) for term in terms)
        return is_mark and any(re.fullmatch("[a-z]", "".join(n - terms)) for n, *_ in self.names)

    def goes_by(self, term: str) -> bool:
        """Whether one term names it: `M22` does for `M22 Locust`, but `M15` not for `M15/42`."""
        return not re.fullmatch(r"[lm]\d\d?", term) or any(
            term in terms and all(map(_is_proper_name, terms - {term})) for terms, *_ in self.names
        )


def entry_names(kind: str, names: tuple[str, ...]) -> EntryNames:
    id, *others = names
    # A gun's id is a code and not a name: su-76-field is not an SU-76.
    is_code = kind == "gun" and id != others[0] and not id.isalpha()
    read = [designation(name) for name in (others if is_code else names)]
    whole = [each for each in read if any(len(t) > 1 and t not in NATIONS for t in each.terms)]
    # A gun may be named without its calibre.
    for terms, classes, _ in whole[:] if kind == "gun" else ():
        rest = frozenset(term for term in terms if not term[0].isdigit())
        if len(rest - {"type"}) > 1:  # a Type 3 may as well be a tank
            whole.append(Designation(rest, classes))
    terms = frozenset(term for each in whole for term in each.terms)
    return EntryNames(whole, terms, frozenset(word for each in read for word in each.classes))


def _is_proper_name(term: str) -> bool:
    """Whether it is a name such as Locust. `Type` is not: a Type 3 may be a Chi-Nu or a Ho-Ni."""
    return is_word(term) and term.isalpha() and term != "type"


def could_fit(name: str, letters: str) -> bool:
    """A quick test, which most made-up names fail. `letters` has all the known names, folded."""
    # A list often numbers one name many times.
    return _has_known_words(_DIGITS.sub("1", name), letters) and all(
        number in letters for number in _TELLING_NUMBER.findall(name.lower())
    )


@lru_cache(maxsize=1024)
def _has_known_words(name: str, letters: str) -> bool:
    terms, classes, _ = designation(name)
    words = [term for term in terms - _ROLE_WORDS - _PERIODS if is_word(term)]
    is_known = all(word in letters for word in words if len(word) > 3 and word.isalpha())
    return is_known and bool(words or "tank" not in classes)


def as_entry_has_it(term: str, called: EntryNames, by_stem: bool) -> str:
    """A term as the entry writes it: M41 as 1941 and, with `by_stem`, M2A1 as M2."""
    ways = (term, f"19{term.removeprefix('m')}", stem(term) if by_stem else term)
    return next((way for way in ways if way in called.terms), term)


def stem(term: str) -> str:
    """A model without its last suffix: M4A3E8 gives M4A3."""
    return re.sub(r"(?<=\d)[abe]\d$", "", term)


def agrees(entry: Gun | Vehicle, called: EntryNames, typed: Designation) -> bool:
    """Whether its class, and every term that is in none of its names, is true of an entry."""
    given, guns = called.given(typed), gun_terms(entry, typed.terms)
    is_named = any(map(is_word, given)) or (isinstance(entry, Gun) and len(given) > 1)  # 47/32
    return _of_class(entry, called, typed) and all(
        _is_true_of(term, entry, called, guns)
        or (is_named and _is_likely_extra(term, entry, called))
        for term in typed.terms - called.terms
    )


def has_calibres(entry: Gun | Vehicle, called: EntryNames, typed: Designation) -> bool:
    """Whether it has a gun of each calibre typed. The 37 of `Flak 37` is not a calibre."""
    return typed.calibres <= gun_calibres(entry).union(*(name.calibres for name in called.names))


def gun_calibres(entry: Gun | Vehicle) -> set[str]:
    """The bores of its guns, and the calibres that they go by: the 77 mm HV is a 76."""
    named = (_gun_designation(gun.name).calibres for gun in guns_of(entry))
    return {calibre(gun.calibre_mm) for gun in guns_of(entry)}.union(*named)


def _of_class(entry: Gun | Vehicle, called: EntryNames, typed: Designation) -> bool:
    kinds = [_KINDS_OF_CLASS[word] for word in typed.classes if word in _KINDS_OF_CLASS]
    weapons = typed.classes & _WEAPONS - called.classes
    if isinstance(entry, Gun):
        is_flak = entry.kind in (None, "anti-aircraft gun") or "flak" in called.terms
        allows = {
            "anti_aircraft": is_flak,
            "howitzer": entry.kind in (None, "field gun"),
            "rifle": entry.kind in (None, "infantry weapon"),
        }
        return not kinds and all(allows.get(word, True) for word in weapons)
    if "anti_aircraft" in weapons and entry.kind not in (None, "self-propelled gun", "half-track"):
        return False
    if typed.classes & {"medium", "heavy"} - called.classes and called.classes & _LIGHT:
        return False
    if weapons - {"anti_aircraft"} and not kinds:
        # A vehicle is no gun, though its name may say which it carries. Both have type numbers.
        is_named = any(not term.startswith("type") for term in typed.terms & called.terms)
        if not (is_named and typed.terms & gun_terms(entry, typed.terms)):
            return False
    return entry.kind is None or all(entry.kind in allowed for allowed in kinds)


def _is_true_of(term: str, entry: Gun | Vehicle, called: EntryNames, guns: set[str]) -> bool:
    if term in NATIONS:  # a vehicle may have been lent or captured
        return isinstance(entry, Vehicle) or entry.nation == term
    if re.fullmatch(r"\d+\.\d+", term):  # with no unit, in centimetres or millimetres
        return bool({calibre(float(term)), calibre(round(float(term) * 10, 1))} & guns)
    word, _, number = term.partition(" ")
    if isinstance(entry, Gun):
        is_its = word == "mk"
    else:
        numbers = {own.partition(" ")[2] for own in called.terms} - set(map(str, range(20)))
        is_length = term.isdecimal() and f"l{term}" in guns  # as in Jagdpanzer IV/48
        is_its = term in numbers or is_length or (term == "mg" and not entry.guns)
    is_apart = len(number) > 2 and {word, number} <= called.terms
    return (
        is_its or is_apart or term in guns or any(term in _shorter_forms(t) for t in called.terms)
    )


def _shorter_forms(term: str) -> Iterator[str]:
    """The other forms that a term answers to: M4A3E8 to M4A3 and M4, and F1 to F."""
    if re.fullmatch(r"[a-ln-z]1?", term):  # but an M1 is a model, and the M of 41M is no mark
        yield from (term[0], f"{term[0]}1")
    while stem(term) != term:
        yield (term := stem(term))


def _is_likely_extra(term: str, entry: Gun | Vehicle, called: EntryNames) -> bool:
    """Whether a term only adds a first mark, a likely year or a role to a name with none."""
    word, _, mark = term.partition(" ")
    marks = [own.split() for own in called.terms if " " in own]
    if mark:
        is_unmarked = word in called.terms and all(word != of for of, _ in marks)
        return is_unmarked and (mark == "1" or any(mark == number for _, number in marks))
    short = "m" if entry.nation in ("ussr", "italy") else "19"
    if year := re.fullmatch(rf"(?:19|{short})([34]\d)", term):
        is_dated = any(re.fullmatch(r"1[89]\d\d", own) for own in called.terms)
        # A model is often named for the year before it served.
        return not is_dated and (entry.year or 0) - 1 <= 1900 + int(year[1]) <= _LAST_YEAR
    return term in _ROLE_WORDS or (len(term) > 1 and any(term == number for _, number in marks))


@lru_cache(maxsize=1024)
def _gun_designation(name: str) -> Designation:
    return designation(name)


def gun_terms(entry: Gun | Vehicle, typed: frozenset[str]) -> set[str]:
    """The calibres and names of its guns. A stray letter or year is not taken for part of one."""
    terms = {calibre(gun.calibre_mm) for gun in guns_of(entry)}
    for name in (name for gun in guns_of(entry) for name in (gun.name, *gun.aliases)):
        read = _gun_designation(name).terms
        is_named = any(" " in term or re.fullmatch(r"[a-z]\d+", term) for term in read & typed)
        terms |= {term for term in read if is_named or not re.fullmatch(r".|19\d\d", term)}
    return terms


class _Rank(NamedTuple):
    """How well a name fits: its terms that the entry has, those in whole names, its classes."""

    own: int
    given: int
    classes: int


class LooseMatcher:
    """An entry fits a name that has one of its words, and says nothing untrue of it."""

    def __init__(
        self,
        names: Mapping[Ref, tuple[str, ...]],
        index: Mapping[str, list[Ref]],
        entry: Callable[[Ref], Gun | Vehicle],
    ) -> None:
        self._index, self._entry = index, entry
        self._called = {ref: entry_names(ref.kind, own) for ref, own in names.items()}
        self._having: dict[str, list[Ref]] = {}
        for ref, called in self._called.items():
            for term in called.terms:
                self._having.setdefault(term, []).append(ref)
        self._order = {ref: place for place, ref in enumerate(self._called)}

    def fitting(self, name: str) -> list[Ref]:
        """The entries that fit a name best. If there is just one, the name means it."""
        parts = re.split(r"[;+&|]|,(?!\d)|(?<!\d),", name[:LONGEST_NAME])
        if len(name) > LONGEST_NAME or len(parts) > _MOST_PARTS:
            return []
        if len(parts) > 1:
            units = [self._best(part) for part in parts if folded(part)]
            if units and all(units) and not set.intersection(*map(set, units)):
                raise ShotError(f"{quoted(name)} names several units; give one at a time")
        return self._best(name) or self._best_but_for_length(name)

    def near(self, name: str) -> list[Ref]:
        """The entries that a name may have meant, the likeliest first."""
        name, index = name[:LONGEST_NAME], self._index
        letters = folded(name)
        spellings = []
        if letters not in index:  # if it is there, only its punctuation was wrong
            spellings = get_close_matches(letters, index, cutoff=0.85)
            spellings += [each for each in index if len(letters) > 2 and each.startswith(letters)]
        alike = dict.fromkeys(ref for known in spellings for ref in index[known])
        # A near miss of a gun's id comes first, since its parts as words would suggest other
        # entries.
        codes = [r for r in alike if r.kind == "gun" and folded(r.id) in spellings[:1]]
        scores = self._scores(designation(name, self._having))
        least = max(scores.values(), default=0) * 0.7
        likely = [ref for ref, score in scores.items() if score > least]
        likely.sort(key=lambda ref: (-scores[ref], ref not in alike))
        return list(dict.fromkeys([*codes, *(likely or alike)]))

    def _scores(self, typed: Designation) -> dict[Ref, float]:
        """How much each entry shares with a name: rare words count most, and figures little."""
        words = {self._respelt(term) for term in typed.terms}
        terms = frozenset({*words, *map(stem, words), *(word.split()[-1] for word in words)})
        scores = {}
        for ref in self._candidates(terms):
            shared = terms & self._called[ref].terms
            if any(is_word(term) or term.endswith("pdr") for term in shared):
                rarity = sum(self._rarity(term) * (1 if is_word(term) else 0.3) for term in shared)
                is_named = bool(self._called[ref].given(Designation(terms, typed.classes)))
                scores[ref] = round(rarity, 3) + is_named
        return scores

    def _best(self, name: str) -> list[Ref]:
        typed = designation(name, self._having)
        periods, typed = typed.terms & _PERIODS, typed._replace(terms=typed.terms - _PERIODS)
        candidates = self._candidates({*typed.terms, *map(stem, typed.terms)})
        ranks = {ref: rank for ref in candidates if (rank := self._rank(ref, typed))}
        if periods or not ranks:  # an early StuG is some other mark than the usual one
            return list(ranks)
        top = max(ranks.values())
        best = [ref for ref, rank in ranks.items() if rank == top]
        if _is_a_guns_name(name, typed) and not (best := [r for r in best if r.kind == "gun"]):
            return []
        if top.given:
            return best
        if not typed.classes and best[0].kind == "gun" != next(iter(ranks)).kind:
            return list(ranks)  # a vehicle named for its gun
        if len(best) == 1:
            by_gun = typed.terms & {calibre(g.calibre_mm) for g in guns_of(self._entry(best[0]))}
            return best if by_gun or not self._called[best[0]].is_lettered(typed.terms) else []
        return best[:1] if self._rearmed(best, candidates, typed) else best

    def _best_but_for_length(self, name: str) -> list[Ref]:
        """The one entry that the rest of a name fits, unless its own barrel is another length."""
        if len(lengths := _BARREL_LENGTH.findall(name)) != 1:
            return []
        rest = _BARREL_LENGTH.sub(" ", name)
        typed, best = designation(rest), self._best(rest)
        # With only a calibre, or only a vehicle, it is the length that says which gun is meant.
        if len(best) != 1 or all(term.isdecimal() or term in NATIONS for term in typed.terms):
            return []
        if best[0].kind == "vehicle" and (not typed.calibres or _CALIBRE_FIRST.match(name)):
            return []
        guns = guns_of(self._entry(best[0]))
        own = _BARREL_LENGTH.findall(" ".join(n for g in guns for n in (g.id, g.name, *g.aliases)))
        return best if not own or lengths[0] in own else []

    def _candidates(self, terms: Iterable[str]) -> list[Ref]:
        found = {ref for term in terms for ref in self._having.get(term, ())}
        return sorted(found, key=self._order.__getitem__)

    def _rank(self, ref: Ref, typed: Designation) -> _Rank | None:
        called = self._called[ref]
        by_stem = ref.kind == "gun" and len(typed.terms) > 1
        terms = frozenset(as_entry_has_it(term, called, by_stem) for term in typed.terms)
        meant = Designation(terms, typed.classes)
        own, given = terms & called.terms, called.given(meant)
        if not given and not _is_enough(ref.kind, own, terms):
            return None
        if not given and len(terms) == 1 and not called.goes_by(*terms):
            return None
        if not given and len(terms) == 1 and _is_stray_number(min(terms), self._entry(ref)):
            return None
        if typed.calibres and not has_calibres(self._entry(ref), called, typed):
            return None
        # An entry's figures are read only if its names leave something to check.
        if (terms - own or typed.classes) and not agrees(self._entry(ref), called, meant):
            return None
        outright = own - set(map(stem, typed.terms - terms))
        telling = (typed.classes & called.classes) - {"gun", "tank"}
        return _Rank(len(outright), len(given), len(telling) if given else 0)

    def _rearmed(self, best: list[Ref], candidates: list[Ref], typed: Designation) -> bool:
        """Whether these marks all have the gun that was typed, as in `Churchill (6 pdr)`."""
        family = typed.terms & self._called[best[0]].terms
        guns = {tuple(gun.id for gun in guns_of(self._entry(ref))) for ref in best}
        return (
            len(guns) == 1
            and bool(typed.terms - family)
            and typed.terms - family <= gun_terms(self._entry(best[0]), typed.terms)
            and any(family == name.terms for ref in candidates for name in self._called[ref].names)
        )

    def _rarity(self, term: str) -> float:
        return math.log(1 + len(self._called) / len(self._having[term]))

    def _respelt(self, term: str) -> str:
        word, space, number = term.partition(" ")
        if word in self._having or len(word) < 4:
            return term
        return next(iter(get_close_matches(word, self._having, 1, 0.8)), word) + space + number


def _is_a_guns_name(name: str, typed: Designation) -> bool:
    """`75 mm Gun M4` is no Sherman, though `M4 with 75 mm gun` is one."""
    is_weapon = typed.classes & _WEAPONS and not typed.classes & _KINDS_OF_CLASS.keys()
    is_model = all(re.fullmatch(r"m\d\w*|\d\S*", term) for term in typed.terms)
    return bool(is_weapon and is_model and _CALIBRE_FIRST.match(name))


def _is_stray_number(term: str, entry: Gun | Vehicle) -> bool:
    """Whether it is a short number in a gun's name that is not its calibre: the 26 of 02/26."""
    is_short = isinstance(entry, Gun) and term.isdecimal() and len(term) < 3
    return is_short and term not in gun_calibres(entry)


def _is_enough(kind: str, own: frozenset[str], terms: frozenset[str]) -> bool:
    """Whether part of a name is enough to go on. A gun may go by its calibre, but not a tank."""
    own -= {"type"}  # or "Type 94" would find a Ha-Go, whose gun is a Type 94
    if kind == "gun" and any(not is_word(term) and len(term) > 1 for term in own - set(NATIONS)):
        return True
    words = [t for t in own if is_word(t) and (kind == "gun" or not re.fullmatch(r"l\d\d", t))]
    return any(len(terms) > 1 or len(word) > 4 or not word.isalpha() for word in words)
