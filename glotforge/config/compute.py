"""How many partitions are built at once, and where. None of it makes anything stale."""

from typing import Annotated, Literal, get_args

from pydantic import Field, NonNegativeInt, PositiveInt

from glotforge.formats.toml import Section

Occupies = Literal["device", "spark", "download", "core"]
OCCUPATIONS: tuple[Occupies, ...] = get_args(Occupies)
MAX_JOBS = 256

# Each becomes a line of a batch script.
_Line = Annotated[str, Field(pattern=r"^[^\x00-\x1f]*$")]
_Flag = Annotated[str, Field(pattern=r"^[a-z][a-z_-]*$")]


class SlurmResources(Section):
    """What a job asks for. An unset key has the value in `[compute.slurm]`, or else the cluster's default."""

    partition: _Line | None = None
    cpus: PositiveInt | None = None
    """Also the job's threads. Unset means `compute.threads`, or else 1."""
    memory_gb: PositiveInt | None = None
    minutes: int | None = Field(default=None, ge=5)
    """Unset means 240. A job that runs out of time is queued again, and resumes."""
    options: dict[_Flag, _Line] = Field(default_factory=dict, repr=False)
    """Other options of sbatch, as in `{ account = "nlp" }`."""


class SlurmDeviceResources(SlurmResources):
    """What a job that runs a neural network asks for."""

    gpus: int | None = Field(default=None, ge=0, le=1)
    """Unset means 1 if the cluster has GPUs."""


class SlurmSettings(SlurmResources):
    """With this table, partitions are built as Slurm jobs."""

    device: SlurmDeviceResources = SlurmDeviceResources()
    spark: SlurmResources = SlurmResources()
    download: SlurmResources = SlurmResources()
    core: SlurmResources = SlurmResources()
    local: tuple[str, ...] = ("download",)
    """Assets, and kinds of asset, that are built on this machine all the same."""
    setup: tuple[_Line, ...] = Field(default=(), repr=False)
    """Shell commands that start each job, such as `module load cuda`."""


class ComputeSettings(Section):
    """How many partitions are built at once, and where."""

    jobs: int | None = Field(default=None, ge=1, le=MAX_JOBS)
    """Unset means what the machine's GPUs, cores and memory allow, or 16 on Slurm."""
    threads: PositiveInt | None = None
    """For each partition, however many jobs there are. Unset means `OMP_NUM_THREADS`, or else 1 to 4."""
    devices: tuple[NonNegativeInt, ...] | None = None
    """Positions among the visible GPUs. Unset means all, and `[]` none."""
    slurm: SlurmSettings | None = None
