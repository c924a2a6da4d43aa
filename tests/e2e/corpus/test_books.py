from glotforge.lake.commits import PartitionId
from pipelines.runner import run
from tests.support.mirror import Mirror
from tests.support.opus import publish_opus_books
from tests.support.workspaces import configure, lake_of, tiny_workspace

PASSAGES = PartitionId("book_passages")


def test_opus_books_are_downloaded_and_give_what_the_same_text_in_plain_files_gives(tiny_models, tmp_path):
    workspace = tiny_workspace(
        tmp_path, tiny_models, **{"books.collections.books.languages": ["en", "es", "hu"]}
    )
    with Mirror() as mirror:
        publish_opus_books(mirror)
        opus = {"path": "parallel/opus-books", "format": "opus", "languages": ["en", "es", "hu"]}
        changes = {"data.download": True, "download.opus_mirror": mirror.url, "books.collections.opus": opus}
        workspace = configure(tmp_path, changes)
        assert run(workspace, assets=["book_passages"]).failures == []

    lake = lake_of(workspace)
    rows = lake.sorted_rows(PASSAGES)
    assert {row["test_set"] for row in rows} == {"books-en", "books-cs", "opus-en", "opus-cs"}
    assert (
        "opus: the translator lacks es, hu, so there is no machine-switched form."
        in lake.commit(PASSAGES).notes
    )
    english = [
        sorted(text for row in rows if row["test_set"] == name for text in row["sentences"])
        for name in ("books-en", "opus-en")
    ]
    assert english[0] == english[1]
    assert len(english[0]) == 19
    for row in rows:
        for text, code in zip(row["sentences"], row["languages"], strict=True):
            assert text in (workspace.data_folder / f"parallel/books/ferry_{code}.txt").read_text()


def test_the_machine_form_takes_the_translators_text_and_an_edited_file_is_read_again(tiny_models, tmp_path):
    mine = {"books": {"path": "mine.csv", "languages": ["en", "de"]}}
    workspace = tiny_workspace(tmp_path, tiny_models, **{"books.collections": mine})

    def forms(first, second):
        (workspace.data_folder / "mine.csv").write_text(
            f"en,de\nAnn sees the sea.,{first}\nRain falls.,{second}"
        )
        assert run(workspace, assets=["book_passages"]).failures == []
        return {row["variant"]: row["sentences"] for row in lake_of(workspace).rows(PASSAGES)}

    assert forms("", "Regen fällt.") == {
        "english": ["Ann sees the sea.", "Rain falls."],
        "human": ["Ann sees the sea.", "Regen fällt."],
        "machine": ["Ann sees the sea.", "Es regnet."],
    }
    assert forms("Ann erblickt die See.", "")["machine"] == ["Anna sieht das Meer.", "Rain falls."]
