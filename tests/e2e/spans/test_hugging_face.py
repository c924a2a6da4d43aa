from pathlib import Path

from datasets import load_dataset

from glotforge.api.labelled import convert_file

CASES = Path(__file__).parents[2] / "spans/cases"


def test_files_load_as_the_example_scripts_load_them(tmp_path):
    def loaded(case, format_name, **options):
        path = tmp_path / f"{format_name}.json"
        convert_file(CASES / case, format_name, output=path)
        return load_dataset("json", data_files=str(path), cache_dir=str(tmp_path), **options)["train"]

    tags = loaded("spacy-files/in.json", "hf-ner")[0]
    questions = loaded("squad-one-answer-off/in.json", "hf-qa", field="data")

    assert (tags["tokens"], tags["ner_tags"]) == (["Mara", "left", "Oslo", "."], ["B-PER", "O", "B-LOC", "O"])
    assert (len(questions), questions[0]["answers"]) == (2, {"text": ["Mara"], "answer_start": [0]})
