"""What `glotforge doctor` tries whatever the task: the lake, Spark, devices and models."""

import os
import socket
import uuid
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain

from filelock import FileLock

from glotforge.build.doctor import SENTENCES, Check
from glotforge.config.compute import Occupies
from glotforge.executors.capacity import Machine, capacity_of
from glotforge.executors.choice import java_problem, open_engine
from glotforge.executors.pool import start_pool
from glotforge.llm.replies import CUT_OFF
from glotforge.util.errors import ModelError, TableError
from glotforge.util.hashing import digest
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import open_llm


def checks(workspace: Workspace) -> Iterator[Check]:
    """On Slurm, the GPU is whichever a job is given."""
    settings = workspace.settings
    yield Check("lake", _try_lake)
    if workspace.wikis:
        yield Check("Java and Spark", _try_engine, "spark")
    gpus = () if settings.compute.slurm else capacity_of(settings.compute, Machine.here()).gpus
    yield from (Check(f"GPU {gpu}", partial(_try_gpu, gpu)) for gpu in gpus)
    if not gpus:
        yield Check("device", lambda _: _try_device(), "device")
    for name, model in settings.llm.models.items():
        occupies: Occupies = "core" if model.url else "device"
        yield Check(
            f"language model {name}", partial(_try_llm, name), occupies, [] if model.url else [model.model]
        )


def model_check(name: str) -> Check:
    """Loads any pretrained model, and runs it on a sentence."""

    def attempt(workspace: Workspace) -> str:
        import torch
        from transformers import AutoModel

        from glotforge.models.loading import load_model, load_tokenizer

        folder = workspace.hub.fetch(name).folder
        model = load_model(AutoModel, folder, dtype="auto")
        ids = load_tokenizer(folder)(SENTENCES[0], return_tensors="pt")["input_ids"].to(model.device)
        with torch.inference_mode():
            output = model(ids, **({"decoder_input_ids": ids} if model.config.is_encoder_decoder else {}))
        if not output[0].isfinite().all():
            raise ModelError(f"{name} gives numbers that are not finite. Download it again, or name another.")
        return f"{model.config.model_type}, {model.num_parameters():,} weights"

    return Check(f"model {name}", attempt, "device", [name])


def _try_lake(workspace: Workspace) -> str:
    lake, name = workspace.lake, f"_doctor-{uuid.uuid4().hex}"
    lake.folder.mkdir(exist_ok=True)
    with FileLock(lock := lake.folder / f"{name}.lock", fallback_to_soft=False):
        lock.unlink()
    lake.storage.write(name, name.encode())
    try:
        if lake.storage.read(name) != name.encode():
            raise TableError(f"{lake.storage.uri(name)} does not read back as it was written.")
    finally:
        lake.storage.delete(name)
    tables = list(filter(None, map(lake.table, lake.tables)))
    if fault := next(chain.from_iterable(table.faults for table in tables), None):
        raise TableError(fault)
    return f"{lake.storage.root} can be locked, written and read, and has {len(tables)} tables"


def _try_engine(workspace: Workspace) -> str:
    settings = workspace.settings
    with open_engine(settings.ingest.engine, settings.spark) as engine:
        count = len(list(engine.map(digest, range(8))))
        done = f"ran {count} tasks on {engine.workers} workers"
    if settings.ingest.engine == "local":
        return f"not used: a process pool {done}"
    return f"{problem}, so a process pool {done}" if (problem := java_problem()) else f"Spark {done}"


def _try_gpu(gpu: str, _workspace: Workspace) -> str:
    with start_pool(1, {"CUDA_VISIBLE_DEVICES": gpu}) as process:
        return process.submit(_try_device).result()


def _try_device() -> str:
    import torch

    from glotforge.models.device import best_device, gpu_memory, mixed_precision

    device = best_device()
    if device.type == "cpu" and (gpu := os.environ.get("CUDA_VISIBLE_DEVICES")):
        raise ModelError(
            f"PyTorch {torch.__version__} cannot use the GPU {gpu}, so models would run on the CPU. "
            "Install a build of PyTorch for this driver, or set compute.devices = []."
        )
    layer = torch.nn.Linear(64, 64, device=device)
    with mixed_precision():
        loss = layer(torch.ones(8, 64, device=device)).square().mean()
    loss.backward()
    loss.item()  # A GPU reports its faults only when a result is read.
    kind = f"{torch.cuda.get_device_name()}, {gpu_memory() / 2**30:.0f} GiB" if gpu_memory() else "the CPU"
    return f"{kind} of {socket.gethostname()}"


def _try_llm(name: str, workspace: Workspace) -> str:
    """Past the stored answers, which would hide a key that has expired."""
    with closing(open_llm(workspace, name).backend.answer(["Answer with one word: yes."], 16, 0)) as batches:
        [reply] = [reply for batch in batches for reply in batch.values()]
    if reply.problem not in (None, CUT_OFF):
        raise ModelError(f"llm.models.{name} gave no answer to a short prompt ({reply.problem}).")
    return "answered a prompt"
