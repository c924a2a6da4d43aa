"""Whether a projected span can stand for its source span. Every method will place a span somewhere."""

from glotforge.languages import Language
from glotforge.tasks.projection.candidates import is_word
from glotforge.text.faithfulness import changes_number
from glotforge.text.faithfulness.numerals import Number, read_numbers


def agrees(phrase: str, projected: str, source: Language, target: Language) -> bool:
    """A number stays that number, and words become neither punctuation nor a bare number."""
    if is_word(phrase) and not is_word(projected):
        return False
    numbers = read_numbers(phrase, source)
    rest = _letters_outside(numbers, phrase)
    # A unit or an ending may become a sign, as in "5 percent" and "15th". A name may not.
    if rest and not any(map(str.isalpha, projected)) and (not numbers or rest != rest.lower()):
        return False
    # In a sentence "two" may be paraphrased away, but a span that is nothing else must still be a number.
    if numbers and not rest and target.faithfulness.numbers and not read_numbers(projected, target):
        return phrase.casefold() == projected.casefold()
    return not changes_number(phrase, projected, source, target)


def _letters_outside(numbers: list[Number], text: str) -> str:
    inside = {place for number in numbers for place in range(number.start, number.end)}
    return "".join(letter for place, letter in enumerate(text) if letter.isalpha() and place not in inside)
