import json
import re

import pytest

from glotforge.report.page import render


@pytest.fixture
def summary(built_workspace):
    return json.loads((built_workspace.report_folder / "metrics.json").read_text())


def test_the_page_shows_the_figures_the_caps_and_the_plots(summary):
    english = next(row for row in summary["ordering"] if row["result_id"] == "ordering/en/all/tau")
    english["value"] = 0.4321

    page = render(summary)

    assert re.search(r"Ordering τ, en</a></td>\s*<td><strong>.*?>\s*0\.432", page)
    assert '<bdi>translation.max_train</bdi></td><td data-label="Value">8</td>' in page
    assert page.count("<svg") >= 5
    assert not re.search(r"""(src|href)=["']?https?:|<script""", page)


def test_only_a_report_from_sample_data_says_so(summary):
    assert "The dumps are model-written" in render(summary)
    assert "model-written" not in render(summary | {"model_written_data": False})


def test_text_stays_text(summary):
    attack = '"><script>alert(1)</script>'
    summary["examples"]["stories"][0].update(title=attack, sentences=[attack])
    summary["corpus"][0]["dropped_templates"] = [{"name": attack, "count": 1}]
    summary["partitions"][0]["notes"] = [attack]

    page = render(summary)

    assert "<script>" not in page
    assert page.count("&lt;script&gt;alert(1)") == 4
