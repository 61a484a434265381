"""Ways to make one set of links out of the two directions'."""

from collections.abc import Callable

from aligners.words.grid import WordLink

Links = set[WordLink]

_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


def grow_diag_final_and(forward: Links, backward: Links) -> Links:
    """From the links in both, grow into neighbours that link a new word; then add links between two new words."""
    links, spare = forward & backward, forward ^ backward
    sources, targets = {i for i, _ in links}, {j for _, j in links}

    def add(i: int, j: int) -> None:
        links.add((i, j))
        sources.add(i)
        targets.add(j)

    waiting = sorted(links)
    for source, target in waiting:
        for down, across in _NEIGHBOURS:
            i, j = source + down, target + across
            if (i, j) in spare and (i not in sources or j not in targets):
                add(i, j)
                waiting.append((i, j))
    for i, j in sorted(forward - links) + sorted(backward - links):
        if i not in sources and j not in targets:
            add(i, j)
    return links


DEFAULT_SYMMETRISATION = "grow-diag-final-and"
SYMMETRISATIONS: dict[str, Callable[[Links, Links], Links]] = {
    DEFAULT_SYMMETRISATION: grow_diag_final_and,
    "intersection": set.intersection,
    "union": set.union,
    "forward": lambda forward, backward: forward,
    "backward": lambda forward, backward: backward,
}
