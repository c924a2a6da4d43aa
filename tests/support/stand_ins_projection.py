def settings(models, profile):
    return {"projection.aligner": str(models.bert), "projection.max_test_sentences": 2}
