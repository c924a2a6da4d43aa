"""The `[lake]` settings."""

import re
from urllib.parse import urlsplit

from pydantic import field_validator

from glotforge.formats.toml import Section


class LakeSettings(Section):
    """Where the tables are. With no `url`, they are in the workspace. Keys come from the environment."""

    url: str | None = None
    endpoint: str | None = None
    region: str | None = None
    instance_role: bool = False
    """Lets the client ask the cloud's metadata service for credentials, which it otherwise never does."""

    @field_validator("url")
    @classmethod
    def _names_a_bucket(cls, url: str | None) -> str | None:
        if url is not None and not re.fullmatch(r"s3://[a-z0-9][a-z0-9.-]+(/\w[\w.-]*)*/?", url, re.ASCII):
            raise ValueError("write it as s3://BUCKET/FOLDER, in letters, digits, dots and dashes.")
        return url and url.rstrip("/")

    @field_validator("endpoint")
    @classmethod
    def _names_a_server(cls, endpoint: str | None) -> str | None:
        return endpoint if endpoint is None else checked_endpoint(endpoint)

    @field_validator("region")
    @classmethod
    def _names_a_region(cls, region: str | None) -> str | None:
        if region is not None and not re.fullmatch(r"[\w-]+", region, re.ASCII):
            raise ValueError("write a region's name, such as eu-west-1.")
        return region


def checked_endpoint(endpoint: str) -> str:
    """The server's address. The error does not repeat it, since it may hold a password."""
    parts = urlsplit(endpoint)
    if "@" in parts.netloc:
        raise ValueError("it holds credentials. Put them in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w./-]*)?", endpoint, re.ASCII):
        raise ValueError("write it as https://HOST or https://HOST:PORT.")
    return endpoint.rstrip("/")
