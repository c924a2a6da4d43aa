"""A lake on S3-compatible storage, through the client that delta-rs brings."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import pyarrow as pa
from deltalake.exceptions import DeltaError
from deltalake.fs import DeltaStorageHandler
from pyarrow.fs import FileSelector

from glotforge.config.lake import LakeSettings, checked_endpoint
from glotforge.lake.storage import StoredFile
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ConfigError, TableError

KEY_VARIABLES = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
ENDPOINT_VARIABLES = ("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT")
_CAUSES = {
    "NoSuchBucket": "the bucket does not exist. Create it, or correct lake.url",
    "403 Forbidden": f"access was refused. Check {' and '.join(KEY_VARIABLES)}, and their rights",
    "error sending request": "the server does not answer. Check lake.endpoint and the network",
}


def client_options(settings: LakeSettings, environment: Mapping[str, str]) -> dict[str, str]:
    """The endpoint, the region and the keys are always spelt out.

    Left to find any of them by itself, the client would ask the cloud's metadata service.
    """
    region = settings.region or environment.get("AWS_REGION") or environment.get("AWS_DEFAULT_REGION")
    region = region or "us-east-1"
    variable = next((name for name in ENDPOINT_VARIABLES if environment.get(name)), "")
    try:
        endpoint = settings.endpoint or checked_endpoint(
            environment.get(variable) or f"https://s3.{region}.amazonaws.com"
        )
    except ValueError as error:
        raise ConfigError(f"{variable or 'AWS_REGION'}: {error}") from None
    options = {
        "aws_endpoint": endpoint,
        "aws_endpoint_url_s3": endpoint,  # The client prefers this one, and looks in the environment.
        "aws_region": region,
        "allow_http": str(endpoint.startswith("http://")).lower(),
        "aws_conditional_put": "etag",  # Of two writers of one version, one is told to try the next.
        "max_retries": "5",
        "retry_timeout": "60s",
    }
    if missing := [name for name in KEY_VARIABLES if not environment.get(name, "").strip()]:
        if settings.instance_role:
            return options
        raise ConfigError(
            f"The lake is at {settings.url}, and there is no {' or '.join(missing)} in the environment. "
            "Set the keys there, or set lake.instance_role = true to use this machine's role."
        )
    secrets = [name for name in (*KEY_VARIABLES, "AWS_SESSION_TOKEN") if environment.get(name)]
    return options | {name.lower(): environment[name].strip() for name in secrets}


class S3Storage:
    """The objects under `lake.url`."""

    def __init__(self, settings: LakeSettings) -> None:
        self.url = str(settings.url)
        self.options = client_options(settings, os.environ)
        with self._explained():
            self._client = DeltaStorageHandler(self.url, self.options)

    def uri(self, path: str) -> str:
        return f"{self.url}/{path}"

    table_url = uri

    def files(self, folder: str) -> list[StoredFile]:
        with self._explained():
            entries = self._client.get_file_info_selector(FileSelector(folder, allow_not_found=True))
        found = []
        for entry in entries:
            if entry.is_file:
                found.append(StoredFile(entry.path, entry.size, entry.mtime_ns / 1e9))
            else:
                found += self.files(entry.path)
        return found

    def open(self, path: str) -> pa.NativeFile:
        return self._client.open_input_file(path)

    def read(self, path: str) -> bytes:
        with self._explained(), self.open(path) as file:
            return bytes(file.read(file.size())) if file.size() else b""

    def checksum(self, path: str, checksums: Checksums, reread: bool) -> str | None:
        def download() -> str:
            checksum = hashlib.sha256()
            with self._explained(), self.open(path) as file:
                while (left := file.size() - file.tell()) > 0:
                    checksum.update(file.read(min(left, 2**24)))
            return checksum.hexdigest()

        listed = [file for file in self.files(path.rpartition("/")[0]) if file.path == path]
        return checksums.remembered([self.url, listed], download, reread) if listed else None

    def flush(self, paths: Sequence[str]) -> None:
        """The server has stored whatever it acknowledged."""

    def write(self, path: str, content: bytes) -> None:
        # Unbuffered, Arrow would hand the client a type that it refuses.
        with (
            self._explained(),
            pa.BufferedOutputStream(self._client.open_output_stream(path), len(content) + 1) as file,
        ):
            file.write(content)

    def delete(self, path: str) -> None:
        with self._explained():
            self._client.delete_file(path)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, DeltaError) as error:
            text = " ".join(str(error).split())
            cause = next((cause for sign, cause in _CAUSES.items() if sign in text), text[:300])
            place = f"{self.url} on {self.options['aws_endpoint']}"
            raise TableError(f"The lake at {place} cannot be used: {cause}.") from None
