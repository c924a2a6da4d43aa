"""How often the check rejects people's translations and simplifications, and catches seeded changes.

    python benchmarks/faithfulness.py --data-dir data [--part tuning]

The check was tuned on every second document of NTREX and on ASSET's validation set. The rest is held out.
Changes are seeded only in pairs that pass, by rules of grammar that do not read the language files.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import regex

from glotforge.formats.text import read_lines
from glotforge.languages import get_language
from glotforge.text.faithfulness import find_fault

NTREX = {
    "de": "deu", "es": "spa", "fa": "fas", "fr": "fra", "hu": "hun", "it": "ita",
    "ja": "jpn", "pt": "por", "sv": "swe", "tr": "tur", "uk": "ukr", "zh": "zho-CN",
}  # fmt: skip
AUXILIARIES = "is|are|was|were|will|would|should|must|could|can|has been|have been"
# How a clause is negated, and how it is made affirmative: patterns and their replacements.
NEGATE = {
    "en": [
        (rf"\b({AUXILIARIES})\b(?! (?:not|never|no)\b|['’])", r"\1 not"),
        (r" (\w{3,}ed) (the|a)\b", r" never \1 \2"),
    ],
    "de": [
        (r"\b(ist|sind|war|wird|wurde|kann|hat|haben) (?!nicht|kein)", r"\1 nicht "),
        (r" eine ", " keine "),
    ],
    "es": [(r"(?<!\b(?:[Nn]o|se|l[eoa]|me)) (es|son|fue|era|está|ha|han|había|puede|tiene) ", r" no \1 ")],
    "fa": [(r" (می[‌ ]\w+|شد|کرد|بود|دارد)(?=[.،])", r" ن\1"), (r" است(?=[.،])", " نیست")],
    "fr": [(r" (est|a|ont|était|avait) ", r" n’\1 pas "), (r" (sont|sera|peut|doit) ", r" ne \1 pas ")],
    "hu": [(r"(?<!\b[NnSs]em) (volt|lesz|kell|fog|lehet|tud\w*|akar\w*)\b", r" nem \1")],
    "it": [(r"(?<!\b(?:[Nn]on|si|ci|mi)) (è|sono|era|ha|hanno|può|sarà) ", r" non \1 ")],
    "ja": [
        ("ました", "ませんでした"),
        ("ます", "ません"),
        ("ている", "ていない"),
        ("(?<=[れべめ])た。", "なかった。"),
    ],
    "pt": [(r"(?<!\b[Nn]ão) (é|são|foi|era|está|tem|pode|vai) ", r" não \1 ")],
    "sv": [(r"\b(är|var|har|hade|kan|ska|kommer) (?!inte|aldrig)", r"\1 inte ")],
    "tr": [
        (r"(?<=\w\w)(?<!m[ae])[dt][ıu]\.", "madı."),
        (r"(?<=\w\w)(?<!m[ae])[dt][iü]\.", "medi."),
        (r"(?<=[^m\W])([ıiuü])yor", r"m\1yor"),
    ],
    "uk": [(r"(?<!\b[Нн]е) (бу[вл]\w?|буде|може|має|\w{3,}(?:ють|ли|ла|ив|ав)) ", r" не \1 ")],
    "zh": [(r"(?<![不但于还可或总])([是会能])", r"不\1"), ("已经", "没有")],
}
AFFIRM = {
    "en": [
        (r"\b(\w+) not (?!only|just)", r"\1 "),
        (r"(?<!\b(?:wo|ca|ai))n['’]t\b", ""),
        (r"\bcan(?:not|['’]t)", "can"),
        (r" never ", " always "),
        (r" no (?=\w)", " some "),
    ],
    "de": [(r" nicht\b(?! nur)", ""), (r"\bk(eine?[nmr]?)\b", r"\1"), (r"\bnie(?:mals)?\b", "immer")],
    "es": [(r"\b[Nn]o (?!s[oó]lo|obstante)", ""), (r"\bnunca\b", "siempre")],
    "fa": [(r"\bن(می|شد|کرد|بود|دار|خواه)", r"\1"), (r"\bنیست\b", "است")],
    "fr": [(r"\bn(?:e |['’])((?:\w+ ){1,2})(?:pas|jamais) ", r"\1")],
    "hu": [(r"\b[Nn]em (?!csak)", ""), (r"\bnincs\b", "van")],
    "it": [(r"\b[Nn]on (?!solo)", "")],
    "ja": [
        ("ませんでした", "ました"),
        ("(?<!しれ|なり)ません", "ます"),
        ("ていない", "ている"),
        ("できない", "できる"),
        ("はない", "はある"),
    ],
    "pt": [(r"\b[Nn]ão (?!só|apenas)", ""), (r"\bnunca\b", "sempre")],
    "sv": [(r" inte\b(?! bara)", ""), (r"\baldrig\b", "alltid")],
    "tr": [(r"(?<=\w\w)m[ae](d[ıi]|y[ae]c[ae])", r"\1"), (r"m([ıiuü]yor)", r"\1"), (r"\byok\b", "var")],
    "uk": [(r"\b[Нн]е (?!лише|тільки)", ""), (r"\bнемає\b", "є")],
    "zh": [("不(?=[是会能要想知应再])", ""), ("没有", "有")],
}
SPELT_OUT = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]

Pair = tuple[str, str]


def edited(text: str, rules: list[tuple[str, str]], chance: random.Random) -> str | None:
    """The text with one rule applied at one of the places where any fits."""
    places = [(found, written) for pattern, written in rules for found in regex.finditer(pattern, text)]
    if not places:
        return None
    found, written = chance.choice(places)
    return text[: found.start()] + found.expand(written) + text[found.end() :]


def with_other_digits(text: str, chance: random.Random) -> str | None:
    """One number gets another digit, gains a zero or is left out."""
    if not (numbers := list(regex.finditer(r"\d+(?:[.,]\d+)*", text))):
        return None
    found = chance.choice(numbers)
    old = found[0]
    at = chance.choice([n for n, digit in enumerate(old) if digit.isdecimal()])
    other = old[:at] + str((int(old[at]) + chance.randint(1, 9)) % 10) + old[at + 1 :]
    new = chance.choice([other, other, old[0] + "0" + old[1:], ""])
    return text[: found.start()] + new + text[found.end() :]


def seeded(pair: Pair, code: str, foreign: str, chance: random.Random) -> Iterator[tuple[str, Pair]]:
    """Changed pairs, by kind. A change of the source leaves the other side in a person's own words."""
    original, generated = pair
    other_words = [(rf"\b{word}\b", chance.choice(sorted({*SPELT_OUT} - {word}))) for word in SPELT_OUT]
    of_generated = {
        "digits": with_other_digits(generated, chance),
        "negation added": edited(generated, NEGATE[code], chance),
        "negation lost": edited(generated, AFFIRM[code], chance),
        "language": foreign,
    }
    if code == "en":
        of_generated["number words"] = edited(generated, other_words, chance)
    else:
        of_source = {
            "number words": edited(original, other_words, chance),
            "source negated": edited(original, NEGATE["en"], chance),
            "source affirmed": edited(original, AFFIRM["en"], chance),
        }
        yield from ((kind, (text, generated)) for kind, text in of_source.items() if text)
    yield from ((kind, (original, text)) for kind, text in of_generated.items() if text)


def measure(name: str, pairs: list[Pair], code: str, foreign: Callable[[int], str], sample: int) -> Counter:
    """Print one row, and return its counts."""
    languages, chance = (get_language("en"), get_language(code)), random.Random(0)
    faults = [find_fault(*pair, *languages) for pair in pairs]
    counts = Counter(("rejected", bool(fault)) for fault in faults)
    passed = [n for n, fault in enumerate(faults) if not fault]
    for n in chance.sample(passed, len(passed)):
        for kind, pair in seeded(pairs[n], code, foreign(n), chance):
            if counts[kind, True] + counts[kind, False] < sample:
                counts[kind, bool(find_fault(*pair, *languages))] += 1
    show(name, counts, ", ".join(f"{k} {n}" for k, n in Counter(filter(None, faults)).most_common()))
    return counts


GROUPS = {
    "number": ["digits", "number words"],
    "negation": ["negation added", "negation lost", "source negated", "source affirmed"],
    "language": ["language"],
}
KINDS = ["rejected", *(kind for kinds in GROUPS.values() for kind in kinds)]


def show(name: str, counts: Counter, reasons: str = "") -> None:
    """Percentages, each with the number of pairs behind it."""
    totals = {kind: counts[kind, True] + counts[kind, False] for kind in KINDS}
    cells = [f"{100 * counts[kind, True] / n:.1f} ({n})" if n else "" for kind, n in totals.items()]
    print("|", " | ".join([name, *cells, reasons]), "|", flush=True)


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--part", choices=["held-out", "tuning"], default="held-out")
    parser.add_argument("--sample", type=int, default=300, help="seeded changes of each kind, at most")
    options = parser.parse_args()
    is_tuning = options.part == "tuning"

    folder = options.data_dir / "parallel/ntrex"
    documents = read_lines(folder / "DOCUMENT_IDS.tsv")
    chosen = set(list(dict.fromkeys(documents))[0 if is_tuning else 1 :: 2])
    files = {"en": "src.eng"} | {code: f"ref.{name}" for code, name in NTREX.items()}
    texts = {}
    for code, name in files.items():
        lines = read_lines(folder / f"newstest2019-{name}.txt")
        texts[code] = [line for line, document in zip(lines, documents, strict=True) if document in chosen]

    print(
        "|", " | ".join(["Texts", *KINDS, "reasons for rejection"]), "|\n" + "|---" * (len(KINDS) + 2) + "|"
    )
    total: Counter = Counter()
    for code in NTREX:
        # The same sentence in each other language in turn, the source's too.
        others = [texts[other] for other in texts if other != code]
        pairs = list(zip(texts["en"], texts[code], strict=True))
        total += measure(
            code, pairs, code, lambda n, others=others: others[n % len(others)][n], options.sample
        )
    show("NTREX", total)

    # A simplifier that answers in another language keeps names and numbers, as these translations do.
    english, codes = get_language("en"), list(NTREX)
    stem = options.data_dir / f"simplification/asset/asset.{'valid' if is_tuning else 'test'}"
    originals = read_lines(Path(f"{stem}.orig"))
    references = [read_lines(Path(f"{stem}.simp.{n}")) for n in range(2 if is_tuning else 10)]
    pairs = [pair for lines in references for pair in zip(originals, lines, strict=True)]
    total += measure("ASSET", pairs, "en", lambda _: "", 10 * options.sample)
    counts = Counter(
        ("language", bool(find_fault(text, texts[codes[n % len(codes)]][n], english, english)))
        for n, text in enumerate(texts["en"])
    )
    show("NTREX as English rewritings", counts)
    total += counts
    print("\nAll seeded changes, caught:")
    for group, kinds in GROUPS.items():
        caught, missed = (sum(total[kind, verdict] for kind in kinds) for verdict in (True, False))
        print(f"- {group}: {100 * caught / (caught + missed):.1f}% of {caught + missed:,}")


if __name__ == "__main__":
    main()
