import pytest

from glotforge.config.spark import SparkSettings
from glotforge.executors import open_engine
from glotforge.languages import get_language
from glotforge.wikipedia import segment
from glotforge.wikipedia.segment import segment_rows


@pytest.mark.parametrize("on_workers", [False, True])
def test_rows_keep_their_order_and_fields(monkeypatch, on_workers):
    monkeypatch.setattr(segment, "ROWS_IN_A_BATCH", 3)
    rows = [{"id": n, "text": f"灯台が{n}回光る。船が戻る。"} for n in range(25)]

    with open_engine("local", SparkSettings(workers=2)) as pool:
        segmented = list(segment_rows(iter(rows), get_language("ja"), None, pool if on_workers else None))

    assert segmented == [row | {"sentences": [f"灯台が{row['id']}回光る。", "船が戻る。"]} for row in rows]
