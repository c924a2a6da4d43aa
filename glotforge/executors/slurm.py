"""Runs calls as Slurm jobs, through submitit. The nodes must see the workspace at the same path."""

import logging
import shutil
import signal
import subprocess
import time
import uuid
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import submitit
from submitit.core.utils import FailedJobError, FailedSubmissionError

from glotforge.config.compute import Occupies, SlurmSettings
from glotforge.executors.base import EngineError
from glotforge.executors.calls import THREAD_VARIABLES, Call, Executor, Messages, Result, Watcher
from glotforge.executors.environment import SAFE_PATH
from glotforge.util.errors import ConfigError

MINUTES = 240
MOST_RESTARTS = 20
SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_QUESTIONS = 0.5, 10
# A file that a node wrote may take this long to show over NFS.
SECONDS_FOR_A_RESULT = 15
_NOT_ITS_FAULT = ("PREEMPTED", "NODE_FAIL", "BOOT_FAIL", "TIMEOUT")
_ENDED = ("COMPLETED", "FAILED", "CANCELLED", "OUT_OF_MEMORY", "DEADLINE", "GONE", *_NOT_ITS_FAULT)
_OUTPUT_LINES = 200


class SlurmExecutor(Executor):
    """`folder` keeps the scripts and output of jobs that have not succeeded."""

    def __init__(self, settings: SlurmSettings, threads: int | None, folder: Path, local: Executor) -> None:
        super().__init__(local.capacity)
        if not shutil.which("sbatch"):
            raise ConfigError("[compute.slurm] is set, but sbatch is not on the PATH. Run on a login node.")
        self._settings, self._threads, self._folder, self._local = settings, threads, folder, local
        self.stopping = local.stopping

    def call(self, call: Call[Result], watcher: Watcher) -> Result:
        if {call.occupies, call.name.partition("[")[0]} & {*self._settings.local}:
            return self._local.call(call, watcher)
        self.check(watcher)
        folder = self._folder / uuid.uuid4().hex
        messages = Messages(folder / "messages")
        for _ in range(MOST_RESTARTS):
            job = self._submit(call, folder, messages)
            try:
                watcher.log(logging.INFO, f"Slurm job {job.job_id}")
                state = self._wait(job, messages, watcher)
            except BaseException:
                job.cancel(check=False)
                raise
            output = (job.stdout() or "").splitlines()[-_OUTPUT_LINES:]
            watcher.log(logging.DEBUG, "\n".join([f"Output of Slurm job {job.job_id}:", *output]))
            if job.paths.result_pickle.exists() and job.exception() is None:
                result = job.result()
                shutil.rmtree(folder, ignore_errors=True)
                return result
            if state not in _NOT_ITS_FAULT:
                break
            watcher.log(logging.WARNING, f"Slurm job {job.job_id} ended as {state}. Another takes over.")
        last_words = f"{job.paths.stdout} ends with: {' | '.join(output[-3:])}"
        cause = last_words if output else f"It wrote nothing. Can the nodes write in {folder}?"
        raise EngineError(f"Slurm job {job.job_id} ended as {state}. {cause}")

    def __exit__(self, *_: object) -> None:
        self._local.__exit__()

    def _submit(self, call: Call[Result], folder: Path, messages: Messages) -> submitit.Job[Result]:
        executor = submitit.SlurmExecutor(folder, max_num_timeout=MOST_RESTARTS)
        executor.update_parameters(job_name=call.name, **self._parameters(call.occupies))
        try:
            return executor.submit(_Job(), messages, call.function)
        except (FailedJobError, FailedSubmissionError) as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise EngineError(
                f"Slurm refused the job ({' '.join(str(error).split())}). "
                f"Check [compute.slurm] and [compute.slurm.{call.occupies}]."
            ) from None

    def _parameters(self, occupies: Occupies) -> dict[str, Any]:
        shared, own = self._settings, getattr(self._settings, occupies)
        cpus, memory = own.cpus or shared.cpus or self._threads or 1, own.memory_gb or shared.memory_gb
        gpus = occupies == "device" and (self._has_gpus if own.gpus is None else own.gpus)
        variables = dict.fromkeys(THREAD_VARIABLES, str(cpus)) | SAFE_PATH
        variables |= {} if gpus else {"CUDA_VISIBLE_DEVICES": ""}
        return {
            "partition": own.partition or shared.partition,
            "time": own.minutes or shared.minutes or MINUTES,
            "cpus_per_task": cpus,
            "mem": memory and f"{memory}G",
            "gres": "gpu:1" if gpus else None,
            "stderr_to_stdout": True,
            "setup": [*shared.setup, *(f"export {name}={value}" for name, value in variables.items())],
            "srun_args": [f"--cpus-per-task={cpus}"],  # Since Slurm 22.05, srun does not take sbatch's.
            "additional_parameters": {"requeue": True} | shared.options | own.options,
        }

    @cached_property
    def _has_gpus(self) -> bool:
        return "gpu" in _ask("sinfo", "--noheader", "--format=%G").stdout

    def _wait(self, job: submitit.Job[Result], messages: Messages, watcher: Watcher) -> str:
        """Its last known state."""
        state, asked, ended = "PENDING", time.monotonic(), None
        while not job.paths.result_pickle.exists():
            self.stopping.wait(SECONDS_BETWEEN_LOOKS)
            messages.deliver(watcher)
            self.check(watcher)
            if time.monotonic() - asked >= SECONDS_BETWEEN_QUESTIONS:
                state, asked = _state_of(job.job_id) or state, time.monotonic()
                ended = (ended or asked) if state in _ENDED else None
                if state == "PENDING":
                    watcher.progress("waiting in Slurm's queue", 0, None)
                if ended and asked - ended >= SECONDS_FOR_A_RESULT:
                    break
        messages.deliver(watcher)
        return state


class _Job(submitit.helpers.Checkpointable):
    """submitit queues it again when it is pre-empted or out of time."""

    def __call__(self, messages: Messages, function: Callable[[], Result]) -> Result:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # submitit would ignore `scancel` until the kill.
        return messages.around(function)


def _state_of(job_id: str) -> str:
    """Empty if the controller does not answer. submitit's own way needs accounting, which may be off."""
    answer = _ask("squeue", "--noheader", "--states=all", "--format=%T", f"--jobs={job_id}")
    return "GONE" if "Invalid job id" in answer.stderr else answer.stdout.strip()


def _ask(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)
