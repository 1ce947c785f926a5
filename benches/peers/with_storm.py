"""The mean steps to absorption in Storm, with its default (sound) settings."""

import json
import sys
import time
from pathlib import Path

import stormpy


def main() -> None:
    path = Path(sys.argv[1])
    model = stormpy.build_model_from_explicit(
        path.with_suffix(".tra"), path.with_suffix(".lab"), state_rewards=path.with_suffix(".rew")
    )
    began = time.perf_counter()
    question = stormpy.parse_property('R=? [F "goal"]')
    result = stormpy.model_checking(model, question, only_initial_states=True)
    mean = float(result.get_value(next(iter(model.initial_states))))
    print(json.dumps({"answer": [mean], "seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    main()
