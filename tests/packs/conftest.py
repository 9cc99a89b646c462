import pytest
import yaml

import hulldown as hd
from hulldown.packs import tree


@pytest.fixture(params=["libyaml", "python"])
def either_parser(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(tree, "PARSER", yaml.SafeLoader)


@pytest.fixture
def load(pack):
    """Load some texts as sheets, among any other packs."""

    def loaded(*sources, **how):
        def source(n, each):
            return pack(each, f"{n}.csv") if isinstance(each, str | bytes) else each

        return hd.load(*(source(n, each) for n, each in enumerate(sources)), **how)

    return loaded
