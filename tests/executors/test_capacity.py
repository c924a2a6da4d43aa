import pytest

from glotforge.config.compute import ComputeSettings
from glotforge.executors.capacity import Machine, capacity_of
from glotforge.util.errors import ConfigError

GB = 2**30
LAPTOP, SERVER = Machine(2, 8 * GB), Machine(64, 512 * GB, tuple("01234567"))


@pytest.fixture(autouse=True)
def no_threads_named(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)


@pytest.mark.parametrize(
    ("machine", "jobs", "devices", "threads"),
    [(LAPTOP, 2, 2, 1), (Machine(2, 4 * GB), 1, 1, 1), (Machine(16, 64 * GB), 4, 4, 4), (SERVER, 16, 8, 4)],
)
def test_by_default_the_threads_of_all_jobs_fit_the_cores(machine, jobs, devices, threads):
    capacity = capacity_of(ComputeSettings(), machine)

    assert (capacity.jobs, capacity.limits["device"], capacity.threads) == (jobs, devices, threads)


@pytest.mark.parametrize("machine", [LAPTOP, Machine(16, 64 * GB), SERVER])
def test_the_number_of_jobs_changes_neither_the_threads_nor_overfills_the_cores(machine):
    capacities = [capacity_of(ComputeSettings(jobs=jobs), machine) for jobs in (1, 2, 7, 100)]

    assert len({capacity.threads for capacity in capacities}) == 1
    assert all(capacity.limits["device"] * capacity.threads <= machine.cores for capacity in capacities)


def test_cpu_work_goes_on_beside_the_gpus_and_never_in_their_place():
    capacity = capacity_of(ComputeSettings(jobs=3, devices=(5, 2)), SERVER)

    assert capacity.gpus == ("5", "2")
    assert capacity.has_room("core", ["device", "device"]) and not capacity.has_room("device", ["device"] * 2)
    assert capacity.has_room("device", ["core", "device"]) and not capacity.has_room("spark", ["core"])


def test_a_gpu_that_is_not_there_is_refused():
    with pytest.raises(ConfigError, match="holds 0, but 0 GPUs are visible"):
        capacity_of(ComputeSettings(devices=(0,)), LAPTOP)


@pytest.mark.parametrize(
    ("named", "gpus"), [("", ()), ("-1", ()), ("3, 1", ("3", "1")), ("MIG-a1", ("MIG-a1",))]
)
def test_the_visible_gpus_are_those_that_cuda_would_see(named, gpus, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", named)

    assert Machine.here().gpus == gpus
