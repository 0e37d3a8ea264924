"""Stored documents with one value spoilt."""

from copy import deepcopy

NONSENSE = [None, True, -1, 10**400, float("nan"), "x\ud800", [], [[]], {}]


def spoilt(document):
    """Yields the document with each of its values in turn replaced by each kind of nonsense."""

    def paths(value):
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value)):
                yield (key,)
                yield from ((key, *rest) for rest in paths(value[key]))

    for *way, last in paths(document):
        for nonsense in NONSENSE:
            holder = copy = deepcopy(document)
            for key in way:
                holder = holder[key]
            holder[last] = nonsense
            yield copy
