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

    def to_languages(self) -> dict[str, list[Prediction]]:
        """Each language, rated by a model trained on the others. Empty if there is only one."""
        languages = {sentence.language for sentence in self.training}
        return {
            code: predict(self._without("language", {code}), test)
            for code, test in self.tests.items()
            if code in languages and len(languages) > 1
        }

    def to_domains(self, fold_count: int) -> dict[str, list[Prediction]]:
        """Each sentence, rated by a model that saw its domain in no language. Empty if there is only one."""
        folds = domain_folds(self.training, fold_count)
        predictions: dict[str, list[Prediction]] = {code: [] for code in self.tests}
        for fold in folds if len(folds) > 1 else []:
            rater = self._without("domain", fold)
            for code, test in self.tests.items():
                predictions[code] += predict(rater, [s for s in test if s.domain in fold])
        return {code: found for code, found in predictions.items() if found}

    def _without(self, field: str, values: set[str]) -> Rater:
        training, validation = (
            [sentence for sentence in split if getattr(sentence, field) not in values]
            for split in (self.training, self.validation)
        )
        return self.train(training, validation)
