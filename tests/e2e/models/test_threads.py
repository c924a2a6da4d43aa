import os
import subprocess
import sys

PROGRAM = """
import sys, psutil
from pathlib import Path
from glotforge.models.loading import load_tokenizer
from glotforge.translation.engine import open_engine

def started_by(work):
    before = psutil.Process().num_threads()
    work()
    return psutil.Process().num_threads() - before

model, converted = map(Path, sys.argv[1:])
tokenizer = load_tokenizer(model)
print(started_by(lambda: tokenizer(["Rain falls."] * 999)))
engine = open_engine(model, model, converted)
print(engine.num_translators, started_by(lambda: engine.translate_batch([["R", "a", "</s>"]] * 99)))
"""


def test_tokenizers_and_ctranslate2_keep_to_the_threads_that_they_are_given(tiny_models, tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    environment |= {"OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
    command = [sys.executable, "-c", PROGRAM, tiny_models.nllb, tmp_path / "converted"]

    printed = subprocess.check_output(command, env=environment, text=True)

    tokenizing, workers, translating = map(int, printed.split())
    assert tokenizing <= 1
    assert (workers, translating) == (1, 0)
