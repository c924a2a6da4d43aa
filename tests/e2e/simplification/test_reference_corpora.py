import json
from collections import Counter

import pytest

from glotforge.languages import get_language
from glotforge.tasks.simplification.baselines import truncate
from glotforge.tasks.simplification.metrics import sari
from tests.support.pairs import open_workspace, read


def sides(rows):
    return [(row["complex"], row["simple"]) for row in rows]


def test_the_reference_corpora_give_the_published_baselines(tmp_path, reference_data):
    names = ["asset", "geolino", "rsse", "simpitiki", "simplifyur", "slots", "textcomplexityde"]
    data = f"dir = {json.dumps(str(reference_data))}\ndownload = false"
    rows, _, notes = read(open_workspace(tmp_path, f"corpora = {json.dumps(names)}", data))

    def score(corpus, system):
        sources, references = zip(
            *sides(r for r in rows if r["pair_id"].startswith(f"{corpus}/test")), strict=True
        )
        return sari(sources, [system(source) for source in sources], references)

    sizes = Counter(row["corpus"] for row in rows)
    assert not notes and sorted(sizes) == names
    assert [sizes[name] for name in ("asset", "rsse", "simplifyur", "textcomplexityde")] == [
        2359,
        1000,
        501,
        250,
    ]
    assert score("asset", lambda text: truncate(text, get_language("en"))) == pytest.approx(29.66, abs=0.02)
    assert score("slots", str) == pytest.approx(5.93, abs=0.02)
    assert score("rsse", str) == pytest.approx(10.91, abs=0.02)
