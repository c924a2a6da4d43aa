"""Asks llama.cpp's own server, on loopback."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress
from itertools import pairwise

import gguf
import httpx
import numpy as np
import pytest

from glotforge.workspace.model_cache import open_llm
from tests.support.workspaces import configure

pytestmark = pytest.mark.skipif(not shutil.which("llama-server"), reason="llama-server is not on PATH")

WIDTH, CONTEXT = 32, 256
# The model's next token depends on its last one alone, so a prompt's last character chooses the reply.
REPLIES = [
    ["?", "yes", "</s>"],
    ["!", "<think>", "Could▁be▁1,▁or▁2.", "</think>", "▁4", "</s>"],
    ["#", "la", "la"],
]


def write_model(path):
    words = list(dict.fromkeys(token for reply in REPLIES for token in reply if token != "</s>"))
    tokens = ["</s>", *words, "<s>", "<unk>", *(f"<0x{byte:02X}>" for byte in range(256))]
    kinds = gguf.TokenType
    embeddings, output = np.zeros((2, len(tokens), WIDTH), np.float32)
    embeddings[:, 0] = 1
    embeddings[: len(words) + 1] = np.eye(len(words) + 1, WIDTH)
    for last, following in (pair for reply in REPLIES for pair in pairwise(reply)):
        output[tokens.index(following), tokens.index(last)] = 10
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(CONTEXT)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(tokens)
    writer.add_token_scores([0.0] * len(tokens))
    writer.add_token_types(
        [kinds.CONTROL, *[kinds.NORMAL] * len(words), kinds.CONTROL, kinds.UNKNOWN, *[kinds.BYTE] * 256]
    )
    writer.add_eos_token_id(0)
    writer.add_bos_token_id(tokens.index("<s>"))
    writer.add_unk_token_id(tokens.index("<unk>"))
    writer.add_chat_template("{% for message in messages %}{{ message.content }}{% endfor %}")
    writer.add_tensor("token_embd.weight", embeddings)
    writer.add_tensor("output.weight", output)
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(WIDTH, np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", np.zeros((WIDTH, WIDTH), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llama")
    write_model(folder / "model.gguf")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = f"llama-server -m model.gguf --host 127.0.0.1 --port {port} -c {CONTEXT} -np 1 -t 1".split()
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as process,
    ):
        try:
            for _ in range(600):
                assert process.poll() is None, (folder / "log").read_text()
                with suppress(httpx.TransportError):
                    if httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("prompt", "max_tokens", "answer", "problem"),
    [
        ("Is it?", 16, "yes", None),
        ("Rate it!", 16, "4", None),
        ("Rate it!", 2, "4", None),
        ("Sing #", 16, None, "cut_off"),
        ("long " * CONTEXT + "?", 16, None, "prompt_too_long"),
    ],
    ids=["answer", "reasoning", "reasoning past the limit", "no end", "too long"],
)
def test_only_a_finished_reply_is_read_and_stored(url, tmp_path, prompt, max_tokens, answer, problem):
    (tmp_path / "glotforge.toml").write_text('wikis = ["en"]\n')
    table = {"url": url, "model": "tiny", "tasks": ["readability"], "requests_per_minute": 60_000}
    llm = open_llm(configure(tmp_path, {"llm.models.m": table}), "m")
    assert llm.ask([prompt], max_tokens=max_tokens) == [(answer, problem)]
    assert len(llm.store.replies) == (answer is not None)
