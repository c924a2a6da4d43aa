"""Table 7 of MedReadMe (Jiang and Xu 2024), as printed: Pearson's correlation, as the mean of five runs."""

SOURCES = ("Cochrane", "PNAS", "NIHR", "eLife", "PLOS", "Wiki", "MSD")

# By system and whether it has the jargon term: each source, then their mean.
TABLE_7: dict[tuple[str, bool], tuple[float, ...]] = {
    ("GPT-4, five-shot", False): (0.908, 0.780, 0.713, 0.538, 0.672, 0.670, 0.766, 0.721),
    ("Llama 2-7b, five-shot", False): (0.549, 0.574, 0.580, 0.127, 0.309, 0.429, 0.328, 0.414),
    ("RoBERTa-large on ReadMe++", False): (0.858, 0.852, 0.824, 0.594, 0.680, 0.824, 0.784, 0.774),
    ("RoBERTa-large on ReadMe++", True): (0.842, 0.780, 0.697, 0.812, 0.787, 0.712, 0.918, 0.793),
    ("RoBERTa-large on CEFR-SP", False): (0.899, 0.820, 0.753, 0.715, 0.691, 0.709, 0.778, 0.766),
    ("RoBERTa-large on CEFR-SP", True): (0.850, 0.824, 0.687, 0.802, 0.843, 0.619, 0.880, 0.786),
    ("RoBERTa-large on CompDS", False): (0.870, 0.791, 0.706, 0.608, 0.635, 0.607, 0.757, 0.711),
    ("RoBERTa-large on CompDS", True): (0.785, 0.744, 0.634, 0.777, 0.744, 0.673, 0.863, 0.746),
    ("RoBERTa-large on MedReadMe", False): (0.947, 0.874, 0.885, 0.712, 0.702, 0.843, 0.867, 0.833),
    ("RoBERTa-large on MedReadMe", True): (0.882, 0.873, 0.700, 0.861, 0.850, 0.709, 0.937, 0.830),
}
