"""The Royal Game of Ur by value iteration in NumPy: `python3 ur_with_numpy.py TOKENS`.

It prints the first player's chance, and the seconds of the iteration alone. The seats share their
values, as in chutes. It stops when no value changes by 1e-10, which proves no bound.
"""

import itertools
import sys
import time

import numpy as np
from numpy.typing import NDArray

GOAL = 15
CHANCES = np.array([1, 4, 6, 4, 1]) / 16
SHARED = frozenset(range(5, 13))
ROSETTES = (4, 8, 14)
SAFE = 8

Side = tuple[int, ...]
Indices = NDArray[np.intp]


def all_sides(tokens: int) -> list[Side]:
    """One player's arrangements, ascending, so that the first is the start and the last has won."""
    sides = itertools.combinations_with_replacement(range(GOAL + 1), tokens)
    return [s for s in sides if all(a != b or a in (0, GOAL) for a, b in itertools.pairwise(s))]


def successors(tokens: int) -> Indices:
    """For each roll, token and position, an index into the values, their complements, 1 and 0."""
    sides = all_sides(tokens)
    numbers = {side: number for number, side in enumerate(sides)}

    def moved(side: Side, token: int, to: int) -> int:
        return numbers.get(tuple(sorted((*side[:token], to, *side[token + 1 :]))), -1)

    def struck(side: Side, square: int) -> int:
        if square not in SHARED or square not in side:
            return numbers[side]
        return -1 if square == SAFE else moved(side, side.index(square), 0)

    masks = np.array([sum(1 << square for square in SHARED & set(side)) for side in sides[:-1]])
    movers, rivals = np.nonzero((masks[:, None] & masks) == 0)
    count = len(movers)
    ranks = np.zeros((len(sides), len(sides)), dtype=np.intp)
    ranks[movers, rivals] = np.arange(count)
    strikes = np.array([[struck(side, square) for square in range(GOAL + 5)] for side in sides])
    table = np.full((len(CHANCES), tokens, count), 2 * count + 1)
    for roll, token in itertools.product(range(1, len(CHANCES)), range(tokens)):
        to = np.array([side[token] + roll for side in sides])[movers]
        own = np.array([moved(side, token, side[token] + roll) for side in sides])[movers]
        other = strikes[rivals, to]
        after = np.where(np.isin(to, ROSETTES), ranks[own, other], count + ranks[other, own])
        after[own == len(sides) - 1] = 2 * count
        table[roll, token] = np.where((own >= 0) & (other >= 0), after, 2 * count + 1)
    passes = (table == 2 * count + 1).all(axis=1)
    table[:, 0] = np.where(passes, count + ranks[rivals, movers], table[:, 0])
    return table


def iterate(table: Indices) -> float:
    values = np.full(table.shape[2], 0.5)
    while True:
        known = np.concatenate([values, 1 - values, [1.0, 0.0]])
        before, values = values, CHANCES @ known[table].max(axis=1)
        if np.abs(values - before).max() < 1e-10:
            return float(values[0])


def main() -> None:
    table = successors(int(sys.argv[1]))
    began = time.perf_counter()
    value = iterate(table)
    print(value, time.perf_counter() - began)


if __name__ == "__main__":
    main()
