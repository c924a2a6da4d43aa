"""The languages of MasakhaNER 2.0, the folders of their test sets, and the figures published for them."""

# Our code, the data set's folder, a name, and F1 for each of PUBLISHED_SYSTEMS. From Wei Xu's talk
# "Enhancing Multilingual Capabilities in Large Language Models", on Le et al. 2024.
PUBLISHED_SYSTEMS = (
    "llm",
    "english-only",
    "translate-train/align",
    "translate-train/easyproject",
    "translate-train/codec",
    "translate-test/align",
    "translate-test/codec",
)
_LANGUAGES = {
    "bm": ("bam", "Bambara", (46.8, 37.1, 45.0, 45.8, 45.8, 50.0, 55.6)),
    "ee": ("ewe", "Ewe", (75.5, 75.3, 78.3, 78.5, 79.1, 72.5, 79.1)),
    "fon": ("fon", "Fon", (19.4, 49.6, 59.3, 61.4, 65.5, 62.8, 61.4)),
    "ha": ("hau", "Hausa", (70.7, 71.7, 72.7, 72.2, 72.4, 70.0, 73.7)),
    "ig": ("ibo", "Igbo", (51.7, 59.3, 63.5, 65.6, 70.9, 77.2, 72.8)),
    "rw": ("kin", "Kinyarwanda", (59.1, 66.4, 63.2, 71.0, 71.2, 64.9, 78.0)),
    "lg": ("lug", "Luganda", (73.7, 75.3, 77.7, 76.7, 77.2, 82.4, 82.3)),
    "luo": ("luo", "Luo", (55.2, 35.8, 46.5, 50.2, 49.6, 52.6, 52.9)),
    "mos": ("mos", "Mossi", (44.2, 45.0, 52.2, 53.1, 55.6, 48.4, 50.4)),
    "ny": ("nya", "Chichewa", (75.8, 79.5, 75.1, 75.3, 76.8, 78.0, 76.8)),
    "sn": ("sna", "chiShona", (66.8, 35.2, 69.5, 55.9, 72.4, 67.0, 78.4)),
    "sw": ("swa", "Kiswahili", (82.6, 87.7, 82.4, 83.6, 83.1, 80.2, 81.5)),
    "tn": ("tsn", "Setswana", (62.0, 64.8, 73.8, 74.0, 74.7, 81.4, 80.3)),
    "tw": ("twi", "Akan/Twi", (52.9, 50.1, 62.7, 65.3, 64.6, 72.6, 73.5)),
    "wo": ("wol", "Wolof", (62.6, 44.2, 54.5, 58.9, 63.1, 58.1, 67.2)),
    "xh": ("xho", "isiXhosa", (69.5, 24.0, 61.7, 71.1, 70.4, 52.7, 69.2)),
    "yo": ("yor", "Yoruba", (58.2, 36.0, 38.1, 36.8, 41.4, 49.1, 58.0)),
    "zu": ("zul", "isiZulu", (60.2, 43.9, 68.9, 73.0, 74.8, 64.1, 76.9)),
}
MEAN = "masakhaner2"
FOLDERS = {code: folder for code, (folder, _, _) in _LANGUAGES.items()}
NAMES = {code: name for code, (_, name, _) in _LANGUAGES.items()} | {MEAN: "Mean"}
PUBLISHED = {code: figures for code, (_, _, figures) in _LANGUAGES.items()} | {
    MEAN: (60.4, 54.5, 63.6, 64.9, 67.1, 65.8, 70.4)
}
