"""Texts with labelled spans of any kind: entities, events and answers, in the files that hold them."""
