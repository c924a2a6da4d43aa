import subprocess
import sys

import pytest

from glotforge import score_simplification


@pytest.mark.parametrize(
    ("system", "published"),
    [
        ("system-outputs/ACCESS", 40.13),
        ("system-outputs/Dress-Ls", 36.59),
        ("system-outputs/PBMT-R", 34.63),
        ("asset.test.orig", 20.73),
    ],
)
def test_sari_on_asset_is_the_published_value(reference_data, system, published):
    asset = reference_data / "simplification" / "asset"
    scores = score_simplification(
        asset / "asset.test.orig", asset / system, sorted(asset.glob("*.test.simp.*"))
    )
    assert scores["sari"] == pytest.approx(published, abs=0.01)


def test_scoring_loads_no_model_or_spreadsheet_library():
    code = "from glotforge import score_ner, score_ordering, score_simplification; import sys; "
    code += "assert not {'torch', 'openpyxl', 'scipy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
