"""A lake on S3-compatible storage."""

import hashlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from pyarrow.fs import S3FileSystem, SubTreeFileSystem

from glotforge.config.lake import LakeSettings, checked_endpoint
from glotforge.lake.storage import Storage, StoredFile
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ConfigError, TableError

KEY_VARIABLES = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
ENDPOINT_VARIABLES = ("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT")
_CAUSES = {
    "NO_SUCH_BUCKET": "the bucket does not exist. Create it, or correct lake.url",
    "ACCESS_|SIGNATURE_": f"access was refused. Check {' and '.join(KEY_VARIABLES)}, and their rights",
    "NETWORK_CONNECTION": "the server does not answer. Check lake.endpoint and the network",
}


def client_options(settings: LakeSettings, environment: Mapping[str, str]) -> dict[str, str]:
    """The endpoint, region and keys are spelt out, or a client would ask the cloud's metadata service."""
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


class S3Storage(Storage):
    """The objects under `lake.url`."""

    options: dict[str, str]

    def __init__(self, settings: LakeSettings) -> None:
        url, self.options = str(settings.url), client_options(settings, os.environ)
        scheme, _, server = self.options["aws_endpoint"].partition("://")
        client = S3FileSystem(
            access_key=self.options.get("aws_access_key_id"),
            secret_key=self.options.get("aws_secret_access_key"),
            session_token=self.options.get("aws_session_token"),
            region=self.options["aws_region"],
            scheme=scheme,
            endpoint_override=server,
            request_timeout=60,
            allow_delayed_open=True,  # A small file is then one request, and so is whole or absent.
        )
        super().__init__(url, SubTreeFileSystem(url.removeprefix("s3://"), client))

    def table_url(self, asset: str) -> str:
        return self.uri(asset)

    def files(self, folder: str) -> list[StoredFile]:
        with self._explained():
            return super().files(folder)

    def read(self, path: str) -> bytes:
        with self._explained():
            return super().read(path)

    def checksum(self, path: str, checksums: Checksums, reread: bool) -> str | None:
        def download() -> str:
            with self.filesystem.open_input_stream(path, buffer_size=2**24) as file:
                return hashlib.file_digest(file, "sha256").hexdigest()

        with self._explained():
            if not (file := self.filesystem.get_file_info(path)).is_file:
                return None
            return checksums.remembered([self.uri(path), file.size, file.mtime_ns], download, reread)

    def write(self, path: str, content: bytes) -> None:
        with self._explained(), self.filesystem.open_output_stream(path) as file:
            file.write(content)

    def flush(self, paths: Sequence[str]) -> None:
        """The server has stored whatever it acknowledged."""

    def delete(self, path: str) -> None:
        with self._explained():
            super().delete(path)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            text = " ".join(str(error).split())
            cause = next((cause for sign, cause in _CAUSES.items() if re.search(sign, text)), text[:300])
            place = f"{self.root} on {self.options['aws_endpoint']}"
            raise TableError(f"The lake at {place} cannot be used: {cause}.") from None
