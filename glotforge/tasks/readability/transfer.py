"""Tests a way of training on languages and domains that it has never seen."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from glotforge.tasks.readability.evaluation import Prediction, predict
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import Rater

Sentences = Sequence[RatedSentence]


def domain_folds(training: Sentences, count: int) -> list[set[str]]:
    """Domains in groups of like size: from the largest down, each joins the smallest group so far."""
    sizes = Counter(sentence.domain for sentence in training if sentence.domain)
    folds: list[set[str]] = [set() for _ in range(min(count, len(sizes)))]
    for domain in sorted(sizes, key=lambda name: (-sizes[name], name)):
        min(folds, key=lambda fold: sum(sizes[name] for name in fold)).add(domain)
    return folds


@dataclass(frozen=True)
class Transfer:
    """`train` makes a rater from training and validation sentences. `tests` are by language."""

    train: Callable[[Sentences, Sentences], Rater]
    training: Sentences
    validation: Sentences
    tests: Mapping[str, Sentences]

    def to_language(self, code: str) -> dict[str, list[Prediction]]:
        """A language, rated by a model trained on the others. Empty if there are no others."""
        languages = {sentence.language for sentence in self.training}
        if code not in languages or code not in self.tests or len(languages) == 1:
            return {}
        return {code: predict(self._without("language", {code}), self.tests[code])}

    def to_fold(self, number: int, fold_count: int) -> dict[str, list[Prediction]]:
        """One group of domains, rated by a model that saw them in no language. Empty with no others."""
        folds = domain_folds(self.training, fold_count)
        if number >= len(folds) or len(folds) == 1:
            return {}
        rater, fold = self._without("domain", folds[number]), folds[number]
        tests = {code: [s for s in test if s.domain in fold] for code, test in self.tests.items()}
        return {code: predict(rater, test) for code, test in tests.items() if test}

    def to_languages(self) -> dict[str, list[Prediction]]:
        """`to_language` for each."""
        return {code: found for code in self.tests for found in self.to_language(code).values()}

    def to_domains(self, fold_count: int) -> dict[str, list[Prediction]]:
        """`to_fold` for each."""
        folds = [self.to_fold(number, fold_count) for number in range(fold_count)]
        joined = {code: [one for fold in folds for one in fold.get(code, ())] for code in self.tests}
        return {code: found for code, found in joined.items() if found}

    def _without(self, field: str, values: set[str]) -> Rater:
        training, validation = (
            [sentence for sentence in split if getattr(sentence, field) not in values]
            for split in (self.training, self.validation)
        )
        return self.train(training, validation)
