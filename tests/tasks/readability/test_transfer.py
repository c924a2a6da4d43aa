from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.transfer import Transfer, domain_folds


class Cheat:
    """Gives 6 to a sentence whose language or domain, as `field` says, was in its data."""

    def __init__(self, field, *splits):
        self.seen = {getattr(sentence, field) for split in splits for sentence in split}

    def rate(self, sentences, language):
        return [6 if {text, language} & self.seen else 1 for text in sentences]


def transfer(field, languages=("en", "fr"), domains=("law", "news", "verse")):
    tests = {code: [RatedSentence(domain, 3, code, domain) for domain in domains] for code in languages}
    rated = [sentence for test in tests.values() for sentence in test]
    return Transfer(lambda *splits: Cheat(field, *splits), rated, rated, tests)


def test_what_is_left_out_is_in_neither_training_nor_validation():
    for found in (transfer("language").to_languages(), transfer("domain").to_domains(2)):
        assert {code: [p.score for p in group] for code, group in found.items()} == {
            "en": [1] * 3,
            "fr": [1] * 3,
        }


def test_the_only_language_or_domain_is_not_left_out():
    alone = transfer("language", ["en"], ["law"])
    assert alone.to_languages() == alone.to_domains(4) == {}


def test_folds_are_of_like_size():
    training = [RatedSentence("", 1, "en", domain) for domain in [*"aaaabbcd", ""]]
    assert domain_folds(training, 2) == [{"a"}, {"b", "c", "d"}]
