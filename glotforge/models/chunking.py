"""How much work a model is handed at once. Importing this does not import PyTorch."""

GPU_BYTES_A_CHUNK = 5 * 2**30


def chunk_size(on_cpu: int) -> int:
    """The items that a model gets between two reports or saves. It takes more to keep a GPU busy."""
    from glotforge.models.device import gpu_memory

    return on_cpu * max(1, round(gpu_memory() / GPU_BYTES_A_CHUNK))
