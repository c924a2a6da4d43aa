"""Edits a review sheet as a person would."""

import openpyxl


def fill_in(path, cells):
    book = openpyxl.load_workbook(path)
    for place, value in cells.items():
        book["Stories"][place] = value
    book.save(path)
