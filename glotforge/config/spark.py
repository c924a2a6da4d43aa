"""Where ingest runs, and on how many cores."""

import os
from typing import Annotated

from pydantic import AfterValidator, Field

from glotforge.formats.toml import Section
from glotforge.util.redaction import Url


class SparkSettings(Section):
    """Where dumps are read. The process pool reads only `workers`."""

    master: Annotated[str, Field(min_length=1), AfterValidator(Url)] | None = None
    """A cluster's address, such as spark://host:7077. Unset means local mode."""
    workers: int | None = Field(default=None, ge=1)
    """Cores to use. Unset means all of them."""
    python: str | None = None
    """The interpreter on the executors. Unset means the path of the running one."""
    startup_seconds: float = Field(default=300, gt=0)
    """How long to wait for the first executor."""
    options: dict[str, str] = Field(default_factory=dict, repr=False)
    """Spark properties. They override glotforge's own."""

    @property
    def is_cluster(self) -> bool:
        """Whether the executors may be on other machines."""
        return self.master is not None and not self.master.startswith("local")

    @property
    def local_workers(self) -> int:
        """Cores to use on this machine."""
        if self.workers:
            return self.workers
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
