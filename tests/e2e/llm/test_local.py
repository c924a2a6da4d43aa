import string

import pytest

from glotforge.llm.local import LocalModel
from glotforge.util.errors import ModelError
from glotforge.workspace.model_cache import open_llm
from tests.support.workspaces import configure

LESSONS = {"hi": "ho", "a longer one": "yes", "why": "<think>a or b</think>c", "loop": "x" * 70}
TEMPLATE = "{% for m in messages %}<user>{{ m.content }}{% endfor %}<bot>"


@pytest.fixture(scope="module")
def chat_model(tmp_path_factory):
    """A causal model that knows LESSONS by heart, but only inside its chat template. It has no pad token."""
    import tokenizers
    import torch
    import transformers

    from tests.support.tiny_models import SHAPE, one_thread, save

    tokens = ["<end>", "<user>", "<bot>", *string.ascii_lowercase, *" <>", "<think>", "</think>"]
    core = tokenizers.Tokenizer(tokenizers.models.BPE({token: n for n, token in enumerate(tokens)}, []))
    core.decoder = tokenizers.decoders.Fuse()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=core,
        eos_token="<end>",
        extra_special_tokens=tokens[1:3] + tokens[-2:],
        chat_template=TEMPLATE,
    )
    torch.manual_seed(0)
    config = transformers.LlamaConfig(
        vocab_size=len(tokens), max_position_embeddings=64, bos_token_id=0, eos_token_id=0, **SHAPE
    )
    model = transformers.LlamaForCausalLM(config)
    texts = [torch.tensor([tokenizer.encode(f"<user>{ask}<bot>{say}<end>")]) for ask, say in LESSONS.items()]
    optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
    with one_thread():
        for _ in range(80):
            sum(model(ids, labels=ids).loss for ids in texts).backward()
            optimizer.step()
            optimizer.zero_grad()
    return save(tmp_path_factory.mktemp("chat"), model, tokenizer)


def workspace_with(folder, model):
    (folder / "glotforge.toml").write_text('wikis = ["en"]\n')
    return configure(folder, {"llm.models.m": {"model": str(model), "tasks": ["ordering"]}})


def test_a_chat_model_answers_prompts_of_unlike_lengths_and_then_the_cache_does(
    chat_model, tmp_path, monkeypatch
):
    workspace = workspace_with(tmp_path, chat_model)
    assert open_llm(workspace, "m").complete(["a longer one", "hi"], max_tokens=9) == ["yes", "ho"]
    assert open_llm(workspace, "m").complete(["a longer one"], max_tokens=2) == ["yes"]
    monkeypatch.delattr(LocalModel, "answer")
    assert open_llm(workspace, "m").complete(["hi"], max_tokens=9) == ["ho"]


def test_control_tokens_in_a_prompt_stay_text(chat_model, tmp_path):
    ids = LocalModel(workspace_with(tmp_path, chat_model).hub.fetch(str(chat_model)), 1).encode("a<bot>")
    assert (ids[0], ids[-1], len(ids)) == (1, 2, 2 + len("a<bot>"))


def test_a_prompt_is_never_cut_to_fit(chat_model, tmp_path):
    llm = open_llm(workspace_with(tmp_path, chat_model), "m")
    assert llm.ask(["a" * 62, "hi"], max_tokens=9) == [(None, "prompt_too_long"), ("ho", None)]


def test_reasoning_in_control_tokens_is_no_answer_nor_is_a_reply_that_fills_the_context(chat_model, tmp_path):
    llm = open_llm(workspace_with(tmp_path, chat_model), "m")
    assert llm.ask(["why", "loop"], max_tokens=2) == [("c", None), (None, "cut_off")]
    assert len(llm.store.replies) == 1


def test_a_sequence_to_sequence_model_answers(tiny_models, tmp_path):
    llm = open_llm(workspace_with(tmp_path, tiny_models.nllb), "m")
    rain, sea = llm.complete(["Rain falls.", "[Ann] sees the sea."], max_tokens=40)
    assert rain in ("Es regnet.", "Il pleut.")
    assert sea == "[Anna] sieht das Meer."


def test_an_encoder_is_refused(tiny_models, tmp_path):
    with pytest.raises(ModelError, match="not trained to write text"):
        open_llm(workspace_with(tmp_path, tiny_models.bert), "m").complete(["hi"], max_tokens=2)


def test_a_batch_that_does_not_fit_the_gpu_is_answered_in_parts(chat_model, tmp_path, monkeypatch):
    generate = LocalModel._generate

    def run_out(self, inputs, max_tokens):
        if len(inputs) > 1:
            raise RuntimeError("CUDA out of memory.")
        return generate(self, inputs, max_tokens)

    monkeypatch.setattr(LocalModel, "_generate", run_out)
    llm = open_llm(workspace_with(tmp_path, chat_model), "m")

    assert llm.complete(["a longer one", "hi"], max_tokens=9) == ["yes", "ho"]
