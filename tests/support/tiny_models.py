"""Tiny stand-ins with the real architectures and tokenizer classes, built without any download."""

import string
from contextlib import contextmanager

import torch
import transformers

from glotforge.tasks.ner.tagger import TAGS

# All that the tiny NLLB knows. Whatever else it is given, it answers with something like these.
PHRASEBOOK = {
    "deu_Latn": {
        "Ann sees the sea.": "Anna sieht das Meer.",
        "[Ann] sees the sea.": "[Anna] sieht das Meer.",
        "Ann sees [the sea].": "Anna sieht [das Meer].",
        "Rain falls.": "Es regnet.",
    },
    "fra_Latn": {"Ann sees the sea.": "Anne voit la mer.", "Rain falls.": "Il pleut."},
}
NLLB_CODES = ["eng_Latn", *PHRASEBOOK]
SHAPE = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}


@contextmanager
def one_thread():
    """Models this small run far slower on several."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def save(folder, model, tokenizer):
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def bert(folder, *, tagger=False):
    """One subword a character. With `tagger`, it has a random entity classifier."""
    characters = string.ascii_letters + string.digits + string.punctuation
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *(f"##{c}" for c in characters)]
    tokenizer = transformers.BertTokenizer({token: n for n, token in enumerate(tokens)}, do_lower_case=False)
    config = transformers.BertConfig(vocab_size=len(tokens), id2label=dict(enumerate(TAGS)), **SHAPE)
    torch.manual_seed(0)
    model = transformers.BertForTokenClassification(config) if tagger else transformers.BertModel(config)
    return save(folder, model, tokenizer)


def albert(folder, tokenizer_folder):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tokenizer_folder)
    # Wide and with large weights, so that its random features tell sentences apart.
    shape = SHAPE | {"hidden_size": 128, "embedding_size": 32, "initializer_range": 0.1}
    torch.manual_seed(0)
    return save(
        folder,
        transformers.AlbertModel(transformers.AlbertConfig(vocab_size=len(tokenizer), **shape)),
        tokenizer,
    )


def deberta(folder):
    specials = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]"]
    pieces = [(token, -1.0) for token in [*specials, "▁", *string.ascii_letters, *string.punctuation]]
    config = transformers.DebertaV2Config(
        vocab_size=len(pieces), relative_attention=True, pos_att_type=["p2c", "c2p"], **SHAPE
    )
    torch.manual_seed(0)
    return save(
        folder, transformers.DebertaV2Model(config), transformers.DebertaV2Tokenizer(pieces, unk_id=3)
    )


def nllb(folder):
    """Trained until it has the phrasebook by heart."""
    tokens = ["<s>", "<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, *string.punctuation]
    tokenizer = transformers.NllbTokenizer(
        {token: n for n, token in enumerate(tokens)}, merges=[], extra_special_tokens=NLLB_CODES
    )
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 128, "layerdrop": 0.0}
    config = transformers.M2M100Config(
        vocab_size=len(tokenizer),
        d_model=64,
        dropout=0.0,
        attention_dropout=0.0,
        max_position_embeddings=1024,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    torch.manual_seed(0)
    model = transformers.M2M100ForConditionalGeneration(config)
    pairs = [(source, code, target) for code, book in PHRASEBOOK.items() for source, target in book.items()]
    inputs = tokenizer([source for source, _, _ in pairs], padding=True, return_tensors="pt")
    targets = [
        tokenizer.convert_tokens_to_ids([code, *tokenizer.tokenize(text), "</s>"]) for _, code, text in pairs
    ]
    labels = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, targets)), True, -100)
    optimizer = torch.optim.Adam(model.parameters(), lr=3e-3)
    with one_thread():
        for _ in range(300):
            model(**inputs, labels=labels).loss.backward()
            optimizer.step()
            optimizer.zero_grad()
    return save(folder, model, tokenizer)
