"""CTranslate2 beside transformers' `generate`, on the same batches of NTREX, English to German.

Targets: at least 5 times the speed, and at most 0.5 chrF lost. The two take turns batch by batch, on one
thread, and are timed by CPU time.
"""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import torch
import transformers
from sacrebleu import corpus_chrf

from glotforge.config.translation import TranslationSettings
from glotforge.formats.text import read_lines
from glotforge.languages import get_language
from glotforge.models.batching import encoder_inputs
from glotforge.models.hub import Hub
from glotforge.models.loading import load_model
from glotforge.translation.directions import TranslationModel
from glotforge.translation.translator import Translator, length_limit
from glotforge.util.checksums import Checksums
from glotforge.util.iteration import chunks

MIN_SPEEDUP, MAX_CHRF_LOST = 5, 0.5


def compare(translator, model, direction, batches):
    """Each engine's CPU seconds, and its translations in the order of the batches."""
    tokenizer, beam_size = translator.tokenizer, translator.beam_size
    prefix = list(direction.target_tokens)

    def with_ctranslate2(batch, limit):
        results = translator.engine.translate_batch(
            batch,
            target_prefix=[prefix] * len(batch),
            beam_size=beam_size,
            max_decoding_length=limit,
        )
        return [tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]

    def with_generate(batch, limit):
        inputs = encoder_inputs(list(map(tokenizer.convert_tokens_to_ids, batch)), tokenizer.pad_token_id)
        start = tokenizer.convert_tokens_to_ids(prefix[0]) if prefix else None
        with torch.inference_mode():
            return model.generate(
                **inputs, num_beams=beam_size, max_new_tokens=limit, forced_bos_token_id=start
            )

    seconds, outputs = Counter(), defaultdict(list)
    engines = {"generate": with_generate, "CTranslate2": with_ctranslate2}
    for run in engines.values():  # Loading and the first call are not timed.
        run(batches[0][:1], 4)
    for batch in batches:
        for name, run in engines.items():
            started = time.process_time()
            written = run(batch, max(map(length_limit, batch)))
            seconds[name] += time.process_time() - started
            outputs[name] += tokenizer.batch_decode(written, skip_special_tokens=True)
    return seconds, outputs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--beam-size", type=int, default=1)
    parser.add_argument("--batch-size", type=int, default=32)
    parser.add_argument("--in-file-order", type=int, default=128, metavar="SENTENCES")
    parser.add_argument("--by-length", type=int, default=256, metavar="SENTENCES")
    options = parser.parse_args()
    torch.set_num_threads(1)
    folder = options.data_dir / "parallel" / "ntrex"
    files = (read_lines(folder / f"newstest2019-{name}.txt") for name in ("src.eng", "ref.deu"))
    pairs = list(zip(*files, strict=True))

    with tempfile.TemporaryDirectory() as scratch:
        hub = Hub(Path.cwd(), Checksums(Path(scratch)))
        found = TranslationModel.fetch(hub, TranslationSettings(model=options.model))
        translator = Translator(found, options.beam_size, Path(scratch))
        direction = found.direction(get_language("en"), get_language("de"))
        model = load_model(transformers.AutoModelForSeq2SeqLM, found.model.folder)
        print(
            "| Batches | Sentences | generate /s | CTranslate2 /s | Speed-up | chrF, generate | chrF lost |"
        )
        print("|---|---|---|---|---|---|---|")
        for batching, count in {
            "in file order": options.in_file_order,
            "by length": options.by_length,
        }.items():
            if not (count := min(count, len(pairs))):
                continue
            chosen = [pairs[n * len(pairs) // count] for n in range(count)]
            items = [(translator.source_tokens(text, direction), reference) for text, reference in chosen]
            if batching == "by length":
                items.sort(key=lambda item: len(item[0]))
            sources, references = zip(*items, strict=True)
            seconds, outputs = compare(
                translator, model, direction, list(chunks(sources, options.batch_size))
            )
            chrf = {name: corpus_chrf(texts, [references]).score for name, texts in outputs.items()}
            speedup, lost = (
                seconds["generate"] / seconds["CTranslate2"],
                chrf["generate"] - chrf["CTranslate2"],
            )
            cells = [
                f"{options.batch_size} {batching}",
                count,
                *(f"{count / spent:.1f}" for spent in seconds.values()),
                f"{speedup:.1f} ({'met' if speedup >= MIN_SPEEDUP else 'missed'})",
                f"{chrf['generate']:.1f}",
                f"{lost:.2f} ({'met' if lost <= MAX_CHRF_LOST else 'missed'})",
            ]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
