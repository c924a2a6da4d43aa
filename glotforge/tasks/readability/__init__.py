"""Readability on the six levels of the CEFR, as in ReadMe++ and MedReadMe."""
