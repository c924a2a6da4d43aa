import pytest

from glotforge.config.lake import LakeSettings
from glotforge.lake.s3 import client_options
from glotforge.util.errors import GlotforgeError
from tests.support.stored import stored_workspace
from tests.support.workspaces import configure

KEYS = {"AWS_ACCESS_KEY_ID": "dummy-key", "AWS_SECRET_ACCESS_KEY": "dummy-secret-8f3a"}


def test_the_client_is_left_to_find_only_the_role_that_the_settings_ask_for():
    settings = LakeSettings(url="s3://bucket")

    options = client_options(settings, KEYS | {"AWS_DEFAULT_REGION": "eu-west-1"})

    assert (options["aws_endpoint"], options["allow_http"]) == ("https://s3.eu-west-1.amazonaws.com", "false")
    both = KEYS | {"AWS_ENDPOINT_URL": "http://127.0.0.1:1", "AWS_ENDPOINT_URL_S3": "http://127.0.0.1:2"}
    assert client_options(settings, both)["aws_endpoint"] == "http://127.0.0.1:2"
    assert client_options(settings, KEYS)["aws_region"] == "us-east-1"
    with pytest.raises(GlotforgeError, match="no AWS_ACCESS_KEY_ID or AWS_SECRET_ACCESS_KEY"):
        client_options(settings, {})
    assert "aws_access_key_id" not in client_options(LakeSettings(url="s3://bucket", instance_role=True), {})


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("url", "/data/lake", "s3://BUCKET/FOLDER"),
        ("url", "s3://bucket/../other", "s3://BUCKET/FOLDER"),
        ("endpoint", "127.0.0.1:9000", "https://HOST"),
        ("endpoint", "http://key:hunter2@127.0.0.1", "holds credentials"),
    ],
)
def test_a_bad_url_is_refused_without_being_repeated(tmp_path, key, value, message):
    with pytest.raises(GlotforgeError, match=message) as refusal:
        configure(stored_workspace(tmp_path).root, {f"lake.{key}": value})
    assert "hunter2" not in str(refusal.value)
