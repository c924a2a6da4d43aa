"""Table 2 and the validation figure of Salle and Malmasi (2024), as published."""

from typing import NamedTuple


class Statistics(NamedTuple):
    """Sizes as MultiSO rounds them, and each mean with its standard deviation."""

    train: str
    validation: str
    test: str
    sentences: tuple[float, float]
    length: tuple[float, float]


# By our name for each row. The last three are its EN-Books, CSB and CSB-MT.
TABLE_2 = {
    "de": Statistics("20k", "4.6k", "4.6k", (5.5, 3.0), (17.7, 8.2)),
    "en": Statistics("20k", "12.3k", "12.3k", (4.7, 2.8), (20.3, 8.9)),
    "es": Statistics("20k", "2.7k", "2.7k", (3.9, 2.2), (22.9, 9.8)),
    "fa": Statistics("5.6k", "0.7k", "0.7k", (4.0, 2.5), (20.9, 9.6)),
    "fr": Statistics("20k", "4.7k", "4.7k", (3.9, 2.2), (19.4, 9.1)),
    "it": Statistics("20k", "4.2k", "4.2k", (4.1, 2.4), (22.2, 9.8)),
    "pt": Statistics("14.9k", "1.9k", "1.9k", (4.0, 2.2), (21.7, 9.3)),
    "uk": Statistics("16.9k", "2.1k", "2.1k", (4.8, 2.8), (14.9, 7.4)),
    "ja": Statistics("0", "0.9k", "7.5k", (3.2, 1.5), (55.5, 31.9)),
    "sv": Statistics("0", "1.3k", "11.7k", (4.0, 2.2), (17.5, 8.1)),
    "tr": Statistics("0", "0.5k", "4.7k", (5.0, 3.0), (14.5, 7.5)),
    "zh": Statistics("0", "0.8k", "7.2k", (3.8, 2.1), (48.0, 27.9)),
    "code-switched": Statistics("20k", "2.5k", "2.5k", (4.7, 2.8), (16.6, 11.4)),
    "code-switched-control": Statistics("20k", "2.5k", "2.5k", (4.7, 2.8), (20.4, 8.9)),
    "books-en": Statistics("0", "0", "240", (6.5, 4.3), (16.9, 11.1)),
    "books-cs": Statistics("0", "0", "240", (6.5, 4.3), (15.9, 10.8)),
    "books-cs-mt": Statistics("0", "0", "240", (6.5, 4.3), (16.0, 10.7)),
}
PERCENT_VALID = 97
