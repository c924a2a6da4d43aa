"""Says which of a plan's partitions are ready, to `glotforge run` and to Dagster's daemon alike."""

from collections.abc import Callable, Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import TopologicalSorter

from glotforge.build.building import is_incomplete, reasons_to_build
from glotforge.build.plan import Plan
from glotforge.build.stages import Stages
from glotforge.build.status import inputs_of
from glotforge.executors.calls import Executor
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import GlotforgeError
from glotforge.workspace.folder import Workspace

# Only their proportions matter: the longest chain of work is started first.
TRAINING_COST, COSTS = 60, {"device": 15, "spark": 10, "download": 10, "core": 1}


class Walk:
    """`skipped` are partitions that have just failed, and are not tried again."""

    def __init__(
        self, stages: Stages, workspace: Workspace, plan: Plan, skipped: Collection[PartitionId] = ()
    ) -> None:
        self.stages, self.plan, self._workspace, self._skipped = stages, plan, workspace, skipped
        self._inputs = {partition: inputs_of(stages, partition, workspace) for partition in plan.steps}
        graph = {one: plan.steps.keys() & inputs.partitions for one, inputs in self._inputs.items()}
        self._sorter = TopologicalSorter(graph)
        self._sorter.prepare()
        self.priority = dict.fromkeys(graph, 0)
        """The cost of the longest chain that starts with each."""
        for partition in reversed(graph):
            stage = stages[partition.asset]
            self.priority[partition] += TRAINING_COST if stage.trains else COSTS[stage.occupies]
            for earlier in graph[partition]:
                self.priority[earlier] = max(self.priority[earlier], self.priority[partition])
        self.failed: list[PartitionId] = []
        self.blocked: list[PartitionId] = []
        """Those that were left alone because one that they need failed."""

    @property
    def is_over(self) -> bool:
        """Whether every partition has ended."""
        return not self._sorter.is_active()

    def take_ready(self) -> list[PartitionId]:
        """Those that have become ready and have work to do. Report each to `end`."""
        due = []
        while ready := self._sorter.get_ready():
            for partition in ready:
                if partition in self._skipped:
                    self.end(partition, is_built=False)
                elif any(map(self._is_unusable, self._inputs[partition].needs)):
                    self.blocked.append(partition)
                    self._sorter.done(partition)
                elif self._is_due(partition):
                    due.append(partition)
                else:
                    self._sorter.done(partition)
        return due

    def end(self, partition: PartitionId, is_built: bool) -> None:
        """What gathers it goes on either way."""
        if not is_built:
            self.failed.append(partition)
        self._sorter.done(partition)

    def _is_unusable(self, partition: PartitionId) -> bool:
        is_lost = partition in self.failed and not is_incomplete(partition, self._workspace.lake)
        return is_lost or partition in self.blocked

    def _is_due(self, partition: PartitionId) -> bool:
        lake = self._workspace.lake
        if self.plan.steps[partition].is_certain or lake.failure(partition):
            return True
        try:
            return bool(reasons_to_build(self.stages[partition.asset], partition, self._workspace, lake))
        except GlotforgeError:  # Building it meets the same error, and records it.
            return True


def side_by_side(walk: Walk, executor: Executor, build: Callable[[PartitionId], bool]) -> None:
    """Call `build` on each partition as soon as it is ready and there is room, until the executor stops."""
    ready: list[PartitionId] = []
    running: dict[Future[bool], PartitionId] = {}
    with ThreadPoolExecutor(executor.capacity.jobs) as threads:
        try:
            while not walk.is_over and not executor.stopping.is_set():
                ready = sorted([*ready, *walk.take_ready()], key=walk.priority.__getitem__, reverse=True)
                for partition in list(ready):
                    taken = [walk.stages[other.asset].occupies for other in running.values()]
                    if executor.capacity.has_room(walk.stages[partition.asset].occupies, taken):
                        ready.remove(partition)
                        running[threads.submit(build, partition)] = partition
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    walk.end(running.pop(future), future.result())
        except BaseException:
            executor.stopping.set()
            raise
