"""A chain from a log, by pandas' sort, shift and crosstab. Also writes the log."""

import argparse
import json
import time
from pathlib import Path

import numpy as np
import pandas as pd

PAGES = 20
VISITS_PER_USER = 10


def write(path: Path, rows: int, has_dates: bool) -> None:
    """No two rows have the same time, so that every program orders them alike."""
    random = np.random.default_rng(rows)
    seconds = 1_700_000_000 + random.permutation(rows)
    log = {
        "user": np.char.add("u", random.integers(0, rows // VISITS_PER_USER, rows).astype("U9")),
        "page": np.array([f"page{page:02}" for page in range(PAGES)])[
            random.integers(0, PAGES, rows)
        ],
        "time": seconds.astype("datetime64[s]") if has_dates else seconds,
    }
    pd.DataFrame(log).to_csv(path, index=False)


def fit(path: Path, has_dates: bool) -> None:
    log = pd.read_csv(path, parse_dates=["time"] if has_dates else None)
    began = time.perf_counter()
    log = log.sort_values(["user", "time"])
    following = log.groupby("user", sort=False)["page"].shift(-1)
    shares = pd.crosstab(log["page"], following, normalize="index").to_numpy()
    seen = shares[shares > 0]
    print(json.dumps({"answer": [seen[0], seen[-1]], "seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--times", choices=["numbers", "dates"], required=True)
    parser.add_argument("--write", type=int, metavar="ROWS")
    args = parser.parse_args()
    if args.write:
        write(args.path, args.write, args.times == "dates")
    else:
        fit(args.path, args.times == "dates")
