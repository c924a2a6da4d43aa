"""Fetches and checks what a plan may need, so that a run fails now and not in an hour."""

from itertools import groupby

from glotforge.build.building import get_ready
from glotforge.build.plan import Plan
from glotforge.build.selection import language_of
from glotforge.build.stages import Stages
from glotforge.util.errors import DownloadError, GlotforgeError
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace


def prepare(stages: Stages, workspace: Workspace, plan: Plan) -> None:
    """A fault that spares some languages is only announced: they go on, and this one fails in its turn."""
    for name, covered in groupby(plan.covered, key=lambda partition: partition.asset):
        partitions, faults = list(covered), {}
        for partition in (partition for partition in partitions if partition in plan.steps):
            try:
                for problem in get_ready(stages[name], workspace, partition.key or ""):
                    notice(f"{partition} will be incomplete: {problem}")
            except DownloadError as error:
                notice(f"{partition} will fail, and what does not need it goes on: {error}")
            except GlotforgeError as error:
                faults[partition] = error
                if not language_of(stages, partition) or len(faults) == len(partitions):
                    raise next(iter(faults.values())) from None
        for partition, fault in faults.items():
            notice(f"{partition} will fail, and the other languages go on: {fault}")
