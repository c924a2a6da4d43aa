from glotforge.tasks.ner.report.disagreements import compare_methods, side_by_side


def test_methods_agree_by_their_words_and_not_by_their_places():
    def row(method, text, *spans):
        found = [{"start": n, "end": n + 1, "label": "PER", "origin": origin} for origin, n in spans]
        source = {"source_tokens": ["Ann", "met", "Bob"], "source_tags": ["B-PER", "O", "B-PER"]}
        return {
            "sentence_id": "1",
            **source,
            "method": method,
            "tokens": text.split(),
            "spans": found,
            "problem": None,
        }

    compared = compare_methods(
        [
            row("align", "Anna traf Bob", (0, 0), (1, 2)),
            row("codec", "Anna traf Bob", (0, 0), (1, 2)),
            row("easyproject", "Da traf Anna Bob", (0, 2)),
        ]
    )

    assert (compared["spans"], compared["disputed"]) == (2, 1)
    assert [pair["spans"] for pair in compared["agreement"]] == [2, 1, 1]
    shown = side_by_side(compared["examples"][0])
    assert [(run.text, run.is_disputed) for run in shown["source"] if run.label] == [
        ("Ann", False),
        ("Bob", True),
    ]
    assert [target["methods"] for target in shown["targets"]] == [["align", "codec"], ["easyproject"]]
