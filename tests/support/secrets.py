"""Plants a secret, and searches for it."""

import pyarrow.parquet as pq

from glotforge.workspace.creation import SAMPLE_DATA

SECRET = "hunter2"
DUMP = SAMPLE_DATA / "wikipedia/enwiki-sample.xml"


def with_secrets(url):
    return f"{url.replace('://', f'://{SECRET}:p%40ss-{SECRET}@')}/?token={SECRET}"


def files_with_the_secret(folder):
    def content(path):
        return (
            str(pq.read_table(path).to_pylist()).encode() if path.suffix == ".parquet" else path.read_bytes()
        )

    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return [path.relative_to(folder).as_posix() for path in files if SECRET.encode() in content(path)]
