"""How often each ordering system puts two sentences the right way round, by how far apart they truly are.

python benchmarks/ordering_distance.py WORKSPACE
"""

import argparse
from collections import defaultdict
from itertools import combinations
from statistics import fmean

from glotforge.catalogue import open_workspace
from glotforge.lake.commits import PartitionId

FARTHEST = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace")
    parser.add_argument("--test-sets", nargs="+", default=["en", "tales-en"])
    arguments = parser.parse_args()
    workspace = open_workspace(arguments.workspace)
    print(f"| Test set | System | 1 apart | 2 | 3 | {FARTHEST} or more |\n|---|---|---:|---:|---:|---:|")
    for test_set in arguments.test_sets:
        for name in workspace.settings.experiments_of("ordering"):
            is_right = defaultdict(list)
            for row in workspace.lake.rows(
                PartitionId("ordering_predictions", workspace.settings.first_run(name))
            ):
                places = [row["order"].index(n) for n in row["gold"]] if row["test_set"] == test_set else []
                for first, second in combinations(range(len(places)), 2):
                    is_right[min(second - first, FARTHEST)].append(places[first] < places[second])
            if is_right:
                shares = " | ".join(f"{100 * fmean(found):.0f}" for _, found in sorted(is_right.items()))
                print(f"| `{test_set}` | `{name}` | {shares} |")


if __name__ == "__main__":
    main()
