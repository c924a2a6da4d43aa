import threading

from glotforge.formats.output import taking_turns


def test_a_waiting_writer_makes_the_folder_again_if_the_first_removed_it(tmp_path, monkeypatch):
    folder, is_waiting = tmp_path / "out", threading.Event()
    monkeypatch.setattr("glotforge.formats.output.log.info", lambda *_: is_waiting.set())

    def write():
        with taking_turns(folder):
            (folder / "file").touch()

    second = threading.Thread(target=write)
    with taking_turns(folder):
        second.start()
        assert is_waiting.wait(60)
        folder.rmdir()
    second.join()
    assert (folder / "file").exists()
