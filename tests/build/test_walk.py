"""The walk, on seeded random graphs of stand-in stages."""

import threading
import time
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from glotforge.build import Inputs
from glotforge.build.plan import Plan, Step
from glotforge.build.stages import Stage
from glotforge.build.walk import Walk, side_by_side
from glotforge.config.compute import OCCUPATIONS
from glotforge.executors.capacity import Capacity
from glotforge.lake.commits import PartitionId

WORKSPACE = SimpleNamespace(lake=SimpleNamespace(failure=lambda _partition: None))


def walk_of(nodes):
    """Each node is what it occupies, and the numbers of those that it needs and that it gathers."""

    def stage(occupies, needs, gathers):
        inputs = Inputs(*([PartitionId(str(n)) for n in numbers] for numbers in (needs, gathers)))
        return Stage(list, lambda *_: inputs, 1, occupies=occupies)

    stages = {str(number): stage(*node) for number, node in enumerate(nodes)}
    steps = {PartitionId(name): Step(True, []) for name in stages}
    return Walk(stages, WORKSPACE, Plan(list(steps), set(), steps))


@st.composite
def graphs(draw):
    def earlier(number):
        return draw(st.sets(st.integers(0, number - 1), max_size=2)) if number else set()

    count = draw(st.integers(1, 12))
    return [(draw(st.sampled_from(OCCUPATIONS)), earlier(n), earlier(n)) for n in range(count)]


@given(graphs(), st.sets(st.integers(0, 11), max_size=2), st.integers(1, 4))
def test_each_runs_after_its_inputs_within_the_limits_and_only_needs_block(nodes, failing, jobs):
    limits = {"device": 2, "spark": 1, "download": 2, "core": jobs}
    executor = SimpleNamespace(capacity=Capacity(jobs, limits, 1), stopping=threading.Event())
    walk, running, ended, lock = walk_of(nodes), [], [], threading.Lock()
    blocked = set()
    for number, (_, needs, _) in enumerate(nodes):
        blocked |= {number} if needs & (blocked | failing) else set()

    def build(partition):
        number = int(partition.asset)
        occupies, needs, gathers = nodes[number]
        with lock:
            running.append(occupies)
            assert (needs | gathers) - blocked <= set(ended)
            assert len(running) <= jobs and running.count(occupies) <= limits[occupies]
        time.sleep(0.001)
        with lock:
            running.remove(occupies)
            ended.append(number)
        return number not in failing

    side_by_side(walk, executor, build)

    assert sorted(ended) == [number for number in range(len(nodes)) if number not in blocked]
    assert {int(partition.asset) for partition in walk.blocked} == blocked


def test_the_longest_chain_starts_first():
    nodes = [("device", [], []), ("core", [], []), ("device", [1], []), ("device", [2], [])]
    executor = SimpleNamespace(
        capacity=Capacity(1, dict.fromkeys(OCCUPATIONS, 1), 1), stopping=threading.Event()
    )
    order = []

    side_by_side(walk_of(nodes), executor, lambda partition: not order.append(partition.asset))

    assert order[:2] == ["1", "2"]
