def settings(models, profile):
    return {"projection.aligner": str(models.bert)}
