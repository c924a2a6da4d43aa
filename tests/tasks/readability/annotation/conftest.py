from tests.support.annotation import sentences_file, serving, store

__all__ = ["sentences_file", "serving", "store"]
