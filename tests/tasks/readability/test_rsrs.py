import numpy as np
import pytest
import torch
import transformers

from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.rsrs import RsrsRater, rsrs
from glotforge.tasks.readability.word_losses import WordLosses
from glotforge.util.errors import ModelError
from tests.support.tiny_models import save


def test_rsrs_matches_a_hand_calculation():
    # Ranked 1, 2, 4: (1 + 2√2 + 4√3) / 3. An unknown word ranks fourth and adds 2 × √4 × 4.
    assert rsrs([4, 1, 2]) == pytest.approx(10.75663 / 3)
    assert rsrs([4, None, 1, 2]) == pytest.approx((10.75663 + 16) / 4)
    assert rsrs([]) == rsrs([None]) == 0


def test_a_masked_model_hides_a_whole_word_at_a_time(with_head, hub):
    folder = with_head(transformers.BertForMaskedLM, initializer_range=0.5)
    model = transformers.BertForMaskedLM.from_pretrained(folder).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    ids = torch.tensor([tokenizer.convert_tokens_to_ids(["[CLS]", "a", "##b", ",", "c", "[UNK]", "[SEP]"])])

    def summed_loss(*positions):
        hidden = torch.isin(torch.arange(7), torch.tensor(positions))
        loss = model(
            ids.masked_fill(hidden, tokenizer.mask_token_id), labels=ids.masked_fill(~hidden, -100)
        ).loss
        return pytest.approx(loss.item() * len(positions), abs=1e-3)

    found = WordLosses(hub.fetch(folder))(["ab, c é", "...", "a " * 30])

    assert found[:2] == [[summed_loss(1, 2), summed_loss(4), None], []]
    assert len(found[2]) == 30


def test_a_causal_models_word_losses_add_up_to_the_sentences(hub, tmp_path):
    tokens = ["<|endoftext|>", "a", "b", "Ġ"]
    tokenizer = transformers.GPT2Tokenizer({token: n for n, token in enumerate(tokens)}, merges=[])
    torch.manual_seed(0)
    config = transformers.GPT2Config(vocab_size=4, n_embd=8, n_layer=1, n_head=1, initializer_range=0.5)
    model = transformers.GPT2LMHeadModel(config).eval()
    ids = torch.tensor([[0, 1, 2, 2]])

    losses = WordLosses(hub.fetch(str(save(tmp_path / "gpt", model, tokenizer))))(["abb", "", "a b a b"])

    assert losses[:2] == [[pytest.approx(3 * model(ids, labels=ids).loss.item(), abs=1e-4)], []]
    assert len(losses[2]) == 4


def test_the_scale_gives_the_training_sentences_their_mean_and_spread(with_head, hub, tmp_path):
    texts = ["a", "a bb", "a bb ccc", "a bb ccc dddd"]
    training = [RatedSentence(text, rating, "en") for text, rating in zip(texts, [3, 3, 4, 4], strict=True)]
    RsrsRater.fit(hub.fetch(with_head(transformers.BertForMaskedLM)), training).save(tmp_path)

    scores = RsrsRater.load(tmp_path, hub).rate(texts, "en")

    assert (np.mean(scores), np.std(scores)) == pytest.approx((3.5, 0.5), abs=1e-3)
    assert scores == sorted(scores)


def test_a_model_with_no_word_head_is_refused(tiny_models, hub):
    with pytest.raises(ModelError, match="no head that predicts words"):
        WordLosses(hub.fetch(str(tiny_models.bert)))
