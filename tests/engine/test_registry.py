import pytest
from support import SHOT, SYSTEMS

import hulldown as hd

STRICT = "[hulldown.resolvers]\nstrict = hulldown_strict:Strict"


@pytest.fixture
def install(pack, tmp_path, monkeypatch):
    """Put a package with these entry points on the path, in front of all the others."""

    def package(folder, name, points):
        pack(f"Name: {name}\nVersion: 1", f"{folder}/{name}-1.dist-info/METADATA")
        pack(points, f"{folder}/{name}-1.dist-info/entry_points.txt")
        monkeypatch.syspath_prepend(tmp_path / folder)

    return package


def test_a_name_that_is_taken_gives_a_warning_and_the_rest_carry_on(install):
    install("b", "b", "[hulldown.resolvers]\nStrict = os:sep\nCrossfire = os:sep")
    install("a", "a", STRICT)
    with pytest.warns(UserWarning) as caught:
        assert tuple(hd.compare(SHOT)) == (*SYSTEMS, "strict")
    assert [str(warning.message) for warning in caught] == [
        "two plug-ins are named strict: hulldown_strict:Strict is used, not os:sep",
        "os:sep is left out: it is named crossfire, which is built in",
    ]


def test_a_package_that_is_shadowed_by_another_install_offers_nothing(install):
    install("old", "club", "[hulldown.resolvers]\nstrict = os:sep\nwithdrawn = os:sep")
    install("new", "club", STRICT)
    assert hd.resolver_names() == (*SYSTEMS, "strict")


def test_entry_points_that_cannot_be_read_give_a_warning_and_the_seven_carry_on(install):
    install("c", "c", "[console_scripts]\nthis line has no equals sign")
    with pytest.warns(UserWarning, match="entry_points.txt cannot be read"):
        assert tuple(hd.compare(SHOT)) == SYSTEMS
