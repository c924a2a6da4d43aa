import pytest

from glotforge.wikipedia import pieces


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def small_pieces(monkeypatch):
    """Cut small dumps as finely as large ones are cut."""
    monkeypatch.setattr(pieces, "SMALLEST_PIECE_BYTES", 1)
    monkeypatch.setattr(pieces, "GZIP_PIECE_BYTES", 50_000)
