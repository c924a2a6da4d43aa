"""Joins a workspace's stories into works, counts the joins, and prints a sample to check by reading."""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

from glotforge.catalogue import open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.tasks.corpus.works import join_works
from glotforge.util.iteration import stable_sample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, help="one whose stories are built")
    parser.add_argument("--sample", type=int, default=0, help="test stories to print for each wiki")
    options = parser.parse_args()
    workspace = open_workspace(options.workspace)
    lake = workspace.lake
    stories = {
        row["story_id"]: row for code in workspace.wikis for row in lake.rows(PartitionId("stories", code))
    }
    start = time.process_time()
    rows = join_works(stories.values())
    print(f"Joined {len(rows):,} stories in {time.process_time() - start:.1f} s of one core.")
    english = defaultdict(list)
    for row in rows:
        if row["language"] == "en":
            english[row["work"]].append(stories[row["story_id"]]["title"])
    for code in (code for code in workspace.wikis if code != "en"):
        own = [row for row in rows if row["language"] == code]
        joins = Counter(" and ".join(row["joined_by"]) for row in own if row["work"] in english)
        print(f"{code}: {joins.total():,} of {len(own):,} joined to an English story: {dict(joins)}")
        for row in stable_sample(
            (row for row in own if row["split"] == "test"), "story_id", options.sample, 0
        ):
            print(f"  {stories[row['story_id']]['title']} = {english.get(row['work'], '')}")


if __name__ == "__main__":
    main()
