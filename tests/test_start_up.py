"""The quick stand-ins for `dataclass` and `re.compile` behave as the standard ones do."""

import pickle
import re
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import product

import pytest
from helpers import ROOT

from codeattn_hook.data_classes import frozen, mutable
from codeattn_hook.lazy import _LazyPattern, lazy_pattern


def family(decorate):
    @decorate
    class Place:
        name: str
        line: int = field(default=0, compare=False)

    class Twin(Place):
        pass

    @decorate
    class Wider(Place):
        size: int = field(default=1, repr=False)

    return [Place("a"), Place("a", 2), Place("b"), Twin("a"), Wider("a"), Wider("a", 0, 2), "a"]


@pytest.mark.parametrize(
    ("quick", "standard"), [(frozen, dataclass(frozen=True)), (mutable, dataclass)]
)
def test_objects_compare_and_print_as_standard_ones_do(quick, standard):
    ours, theirs = family(quick), family(standard)
    assert [a == b for a, b in product(ours, ours)] == [a == b for a, b in product(theirs, theirs)]
    assert list(map(repr, ours)) == list(map(repr, theirs))
    assert replace(ours[2], name="a") == ours[0]


def test_only_frozen_objects_have_a_hash():
    assert len(set(family(frozen))) == len(set(family(dataclass(frozen=True)))) == 6
    with pytest.raises(TypeError):
        hash(family(mutable)[0])


def test_a_lazy_pattern_keeps_its_flags_and_can_be_sent_to_a_worker():
    pattern = lazy_pattern(r"\w+", re.ASCII)
    assert pattern.findall("naïve") == ["na", "ve"]
    assert pickle.loads(pickle.dumps(pattern)).findall("naïve") == ["na", "ve"]


def test_every_lazy_pattern_compiles():
    paths = (ROOT / "codeattn_hook").rglob("*.py")
    users = (path for path in paths if "lazy_pattern(" in path.read_text(encoding="utf-8"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in users)
    values = [value for name in names for value in vars(import_module(name)).values()]
    groups = [value.groups for value in values if isinstance(value, _LazyPattern)]
    assert len(groups) > 100
