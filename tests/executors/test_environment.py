import os
import time
from concurrent.futures import ThreadPoolExecutor

from glotforge.executors.environment import exported


def test_threads_that_export_at_once_each_see_their_own_value_and_leave_none():
    def seen(number):
        with exported({"GLOTFORGE_TEST": str(number)}):
            time.sleep(0.01)
            return os.environ["GLOTFORGE_TEST"]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(seen, range(4))) == ["0", "1", "2", "3"]
    assert "GLOTFORGE_TEST" not in os.environ
