def settings(models, profile):
    """The stand-in is cut to one layer, and that one must learn."""
    names = profile.experiments_of("ordering")
    return {
        f"experiments.{name}.frozen_layers": 0 for name in names if profile.experiments[name].frozen_layers
    }
