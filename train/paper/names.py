"""The floor: a rule that rewords the first name that a snippet declares or calls."""

from itertools import pairwise

from codeattn_hook.english.inflection import third_person
from codeattn_hook.english.words import split_name
from train.paper.pairs import DICTIONARY, Pair
from train.paper.system import Job, Trained


def reworded(pair: Pair) -> str:
    tokens = ["", *pair.tokens]
    names = [name for before, name in pairwise(tokens) if before != "@" and name not in DICTIONARY]
    called = {name for name, after in pairwise(tokens) if after == "("}
    name = next((name for name in names if name in called), names[0] if names else "")
    verb, *rest = split_name(name) or ("",)
    if name[:1].isupper():
        return " ".join(["creates a new", verb, *rest])
    if verb in ("is", "has", "can"):
        return " ".join(["returns whether this", verb, *rest])
    return " ".join(["returns" if verb == "get" else third_person(verb), "the", *rest])


def name_rule(job: Job) -> Trained:
    return Trained(lambda pairs: [reworded(pair) for pair in pairs])
