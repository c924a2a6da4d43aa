"""The comparisons of entity tagging, cut down to what the tiny translator and the sample data have."""


def settings(models, profile):
    return {
        "ner.max_compared_sentences": 2,
        "ner.transfer.languages": ["de"],
        "ner.transfer.translate_train": [],
        "ner.transfer.translate_test": [],
        "ner.transfer.max_train": 16,
    }
