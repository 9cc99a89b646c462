"""Taking a name apart: `Pz.Kpfw. IV Ausf. F2 (7,5 cm)` is a panzer, its mark 4, an f2 and a 75."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterator
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, SupportsFloat

from hulldown.spelling import folded, spelt

LONGEST_NAME = 120  # no designation comes near it
_ABBREVIATIONS = {
    "panzer": "pz pzr pzkw pzkfw pzkpw pzkpf pzkpfw panzerkampfwagen",
    "panzerjager": "pzjg pzj pzjag pzjager",
    "jagdpanzer": "jpz jgpz jgdpz jagdpz",
    "flakpanzer": "flakpz",
    "sturmpanzer": "stupz stupa",
    "stug": "sturmgeschutz",
    "stuh": "sturmhaubitze",
    "sdkfz": "sdkfz psw spw sonderkraftfahrzeug",
    "elefant": "elephant",
    "is": "js",
    "isu": "jsu",
    "e8": "hvss",
    "qf": "oqf",
    "mk": "mark",
    "model": "mod obr mle modele modello",
    "pdr": "pounder pounders pdrs pr lb lber",
    "in": "inch",
    "light": "lt",
    "medium": "md med",
    "heavy": "hvy",
    "rad": "wheel wheeled",
}
NATIONS = {
    "britain": "british uk gb greatbritain unitedkingdom england english",
    "usa": "us american america unitedstates unitedstatesofamerica",
    "ussr": "soviet soviets sovietunion russian russia",
    "germany": "german deutschland",
    "france": "french",
    "italy": "italian",
    "japan": "japanese",
    "poland": "polish",
    "finland": "finnish",
    "hungary": "hungarian",
    "romania": "romanian",
    "belgium": "belgian",
    "canada": "canadian",
}
_OUR_WORD_FOR = {
    word: ours for ours, words in (_ABBREVIATIONS | NATIONS).items() for word in words.split()
}
# Words that tell no entry from another. W is for wet stowage.
_FILLER = re.compile(
    "the|with|da|o|w|ausf|ausfuhrung|armou?red|ordnance|team|towed|dual|purpose"
    "|general|iosif|josef|joseph|fiat|ansaldo"
)
_CLASSES = {  # the first that matches takes the words
    "self_propelled": "tank (?:destroyer|hunter)|td|assault (?:gun|howitzer)|spg|spaa|[gh]mc|mgmc"
    "|(?:multiple )?(?:gun|howitzer) motor carriage"
    "|(?:self ?propelled|sp)(?: anti tank| at| anti aircraft| aa)?(?: gun| howitzer| artillery)?",
    "car": "car|ac",
    "half_track": "half ?track|ht",
    "carrier": "(?:personnel )?carrier|apc",
    "anti_aircraft": "anti ?aircraft|high angle|aa|zp",
    "rifle": "(?:anti ?tank |at )?rifle|atr",
    "howitzer": "field gun|(?:field |tank )?howitzer|how|obice|(?<=mm )g(?= model)",
    "gun": "(?:anti ?tank|at)(?: gun)?|atg|canon|mitragliera"
    "|(?:tank |divisional |rapid fire |automatic |machine (?=cannon))?(?:gun|cannone?)"
    "|(?:rocket )?launcher|ptp|(?<=mm )[gp]?p(?= model)",  # P for pushka, and G for gaubitsa
    "tank": "tanks?|char|carro(?: armato)?",
    "tankette": "tankette|carro veloce",
    "heavy": "(?:super ?)?heavy",
    **{word: word for word in ("light", "medium", "cruiser", "infantry")},
}
_CLASS = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _CLASSES.items()))
_SERIES = ("_light", "_cruiser", "_infantry")  # British tanks were numbered within these
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_NUMERAL = "|".join(sorted(_ROMAN, key=len, reverse=True))
_MARK = re.compile(rf"(?!is$|ig$|vz$|in$)({_NUMERAL})([a-z]|cs)?")
_RUN_ON = re.compile(  # what is often typed with no space after it
    rf"\b(?:pzkpfw|pzkw|panzer|pz|stug|mk)(?=(?:{_NUMERAL})(?:[a-z]\d?)?\b)|\bausf(?=[a-z]\d?\b)"
    rf"|(?<=\d)[mc]m|(?<![a-hj-uwyz])(?:{_NUMERAL})(?=[a-hj]\d\b)"
)
_WORD_OR_NUMBER = re.compile(r"[0-9]{1,3}[.,][0-9]{1,2}(?![0-9])|[0-9]+|[^\W\d_]+|\d")
_MEASURES = ("mm", "cm", "pdr", "in", "ton", "rad")


class Designation(NamedTuple):
    """The `terms` that tell one entry from another, and the words for its class."""

    terms: frozenset[str]
    classes: frozenset[str]
    calibres: frozenset[str] = frozenset()  # the terms that came with mm or cm


def designation(name: str, known: Container[str] = ()) -> Designation:
    """Two words are read as one if that is `known`, as in `Jagd Panther`."""
    text = " ".join(_name_words(name[:LONGEST_NAME], known))
    words = _CLASS.sub(lambda found: f"_{found.lastgroup}", text).split()
    classes = frozenset(word[1:] for word in words if word[0] == "_")
    calibres = (_measure(a, b) for a, b in pairwise(words) if _is_number(a) and b in ("mm", "cm"))
    return Designation(frozenset(_terms_in(words)), classes, frozenset(calibres))


def nation_called(text: str) -> str | None:
    """Our word for a nation that is typed as `British` or `Soviet Union`."""
    ours = _OUR_WORD_FOR.get(folded(text), folded(text))
    return ours if ours in NATIONS and ours != spelt(text) else None


@lru_cache(maxsize=256)
def nations_like(text: str) -> tuple[str | None, str | None]:
    """The nation of ours that this is a slip for, as `Germnay`; and any that is within it."""
    if spelt(text) in NATIONS:
        return None, None
    near = get_close_matches(text.lower(), NATIONS, 1, 0.8)
    return min(near, default=None), min(designation(text).terms & NATIONS.keys(), default=None)


def calibre(mm: SupportsFloat) -> str:
    """The term for a calibre: 76.2 mm is the 76, but 7.92 mm is no 7."""
    number = float(mm)
    return str(int(number)) if number >= 20 else f"{number:g}mm"


def is_word(term: str) -> bool:
    """Whether a term is more than a figure, a nation or the letter of a mark."""
    return len(term) > 1 and not term[0].isdigit() and term not in NATIONS


def _name_words(name: str, known: Container[str]) -> list[str]:
    text = unicodedata.normalize("NFKD", name.casefold())
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    text = re.sub(r'(?<![\w/-])(\d(?:\.\d)?)["”]', r"\1 in", text)
    text = re.sub(r"\byear\W(\d+) type", r"type \1", text)
    text = re.sub(r"close\W?support", "cs", text)
    text = re.sub(r"(19[34]\d)/(?=[34]\d\b)", r"\1 19", text)  # both years of 1933/34
    # Initials are not marks: U.S. is a word, and neither H.W. nor a first H. is an Ausf. H.
    text = re.sub(r"(?<![\w.])(?:[a-z]\. ?){2,}", lambda s: re.sub(r"\W", "", s[0]) + " ", text)
    text = re.sub(r"^\W*[a-z]\. (?=[a-z]{2})", "initial ", text)
    # Chi-Ha is one word.
    text = re.sub(r"\b(?!pz|mk)([a-z]{1,3})-(?![ivx]{2})([a-z]{2})\b", r"\1\2", text)
    words: list[str] = []
    for atom in _WORD_OR_NUMBER.findall(_RUN_ON.sub(r"\g<0> ", text.replace("_", " "))):
        word = re.sub(r"(?<=[aou])e", "", atom) if len(atom) > 4 else atom  # oe for an umlaut
        if (
            words
            and (both := words[-1] + word).isalpha()
            and (both in _OUR_WORD_FOR or both in known)
        ):
            word = words.pop() + word
        words.append(word)
    return [_OUR_WORD_FOR.get(word, word) for word in words if not _FILLER.fullmatch(word)]


def _terms_in(words: list[str]) -> list[str]:
    terms: list[str] = []
    head = ""  # the name that a following mark belongs to: the Panzer of Panzer IV
    early = ""  # a mark that came before its name, as in Mk VII Churchill
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        roman = _MARK.fullmatch(word) if head or before == "mk" else None
        if word in ("mk", "model") or (word in _MEASURES and _is_number(before)):
            continue
        if word[0] == "_":
            head = word[1:] if word in _SERIES and not head.isalpha() else head
        elif _is_number(word) and after in _MEASURES:
            terms.append(_measure(word, after))
        elif roman or (_is_mark(word) and (before == "mk" or (head and len(before) > 1))):
            number = _ROMAN.index(roman[1]) + 1 if roman else int(word)
            terms += [f"{head} {number}"] if head else []
            terms += [roman[2]] if roman and roman[2] else []
            head, early = "", "" if head else str(number)
        elif _is_number(word):
            terms += _number_terms(word, before, terms)
            head = terms[-1] if len(before) == 1 and after not in "0123456789" else ""
        else:
            terms.append(word)
            head = word if is_word(word) else head
            if early and head:
                terms.append(f"{head} {early}")
                head = early = ""
    return [*terms, f"mk {early}"] if early else terms


def _number_terms(number: str, before: str, terms: list[str]) -> Iterator[str]:
    """The terms for a number, joined to any letter before it: M and 4 make m4."""
    if not number.isdecimal():
        yield number.replace(",", ".")
    elif re.fullmatch(r"1[89]\d\d", number) or (before == "model" and len(number) == 2):
        if before == "m":
            terms.pop()
        yield number if len(number) == 4 else f"19{number}"
    elif len(before) == 1 and before.isalpha() and terms[-1:] == [before]:
        terms.pop()
        goes_on = before in "abe" and terms and re.fullmatch(r"[mt]\d+([abe]\d)*", terms[-1])
        yield (terms.pop() if goes_on else "") + before + number  # M4A3E8 is one term
    elif is_word(before) and terms[-1:] == [before] and (len(before) < 5 or before == "sdkfz"):
        yield f"{before} {number}"
    else:
        yield number


def _measure(number: str, unit: str) -> str:
    size = Decimal(number.replace(",", "."))
    return calibre(size * (10 if unit == "cm" else 1)) if unit in ("mm", "cm") else f"{size}{unit}"


def _is_number(word: str) -> bool:
    return word.isascii() and word[:1].isdigit()


def _is_mark(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 3 and int(word) <= len(_ROMAN)
