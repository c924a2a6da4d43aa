"""One folder a task, each with its stages, tables, models, metrics and report section."""
