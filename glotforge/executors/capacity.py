"""What this machine offers, and how many partitions may therefore be built at once."""

import os
import shutil
import subprocess
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import psutil
from loky import cpu_count

from glotforge.config.compute import ComputeSettings, Occupies
from glotforge.util.errors import ConfigError

MOST_THREADS = 4
BYTES_FOR_A_JOB = 4 * 2**30
SLURM_JOBS = 16
DOWNLOADS = 2  # Wikimedia allows three connections from one address.


@dataclass(frozen=True)
class Machine:
    """`gpus` holds what CUDA_VISIBLE_DEVICES calls each."""

    cores: int
    memory_bytes: int
    gpus: tuple[str, ...] = ()

    @classmethod
    def here(cls) -> "Machine":
        """The part of this machine that the process may use."""
        return cls(cpu_count(), psutil.virtual_memory().total, _visible_gpus())


@dataclass(frozen=True)
class Capacity:
    """`threads` never depends on `jobs`, since the number of threads changes how sums are rounded."""

    jobs: int
    limits: Mapping[Occupies, int]
    threads: int
    gpus: tuple[str, ...] = ()

    def has_room(self, wanted: Occupies, running: Collection[Occupies]) -> bool:
        """Whether one more may start. Other work never takes the place of a GPU's."""
        if len(running) >= self.jobs or sum(kind == wanted for kind in running) >= self.limits[wanted]:
            return False
        others = sum(kind != "device" for kind in running)
        return wanted == "device" or not self.gpus or others < max(1, self.jobs - len(self.gpus))


def capacity_of(settings: ComputeSettings, machine: Machine) -> Capacity:
    """The settings' own figures, and defaults that suit the machine."""
    gpus = _chosen(machine.gpus, settings.devices)
    threads = settings.threads or _threads_of_the_environment()
    threads = threads or max(1, min(MOST_THREADS, machine.cores // (len(gpus) + 2)))
    if settings.slurm:
        jobs = settings.jobs or SLURM_JOBS
        return Capacity(
            jobs, {"device": jobs, "spark": jobs, "download": DOWNLOADS, "core": jobs}, threads, gpus
        )
    models_at_once = max(1, machine.cores // threads)
    affordable = min(models_at_once, round(machine.memory_bytes / BYTES_FOR_A_JOB))
    jobs = settings.jobs or len(gpus) + max(1, affordable - len(gpus))
    devices = min(jobs, len(gpus) or models_at_once)
    limits: dict[Occupies, int] = {"device": devices, "spark": 1, "download": DOWNLOADS, "core": jobs}
    return Capacity(jobs, limits, threads, gpus)


def _chosen(visible: tuple[str, ...], positions: tuple[int, ...] | None) -> tuple[str, ...]:
    if positions is None:
        return visible
    if absent := [position for position in positions if position >= len(visible)]:
        raise ConfigError(
            f"compute.devices holds {absent[0]}, but {len(visible)} GPUs are visible, numbered from 0. "
            "Correct it, or CUDA_VISIBLE_DEVICES."
        )
    return tuple(visible[position] for position in dict.fromkeys(positions))


def _threads_of_the_environment() -> int:
    named = os.environ.get("OMP_NUM_THREADS", "")
    return int(named) if named.isdecimal() else 0


def _visible_gpus() -> tuple[str, ...]:
    """Asking PyTorch would take seconds."""
    if (named := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return tuple(
            name for name in named.replace(" ", "").split(",") if name[:1].isdigit() or "-" in name[1:]
        )
    if not shutil.which("nvidia-smi"):
        return ()
    query = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True, check=False)
    return tuple(word for word in answer.stdout.split() if word.startswith("GPU-"))
