"""Undoes the tricks that hide words from a filter and leave them legible to a language model."""

import base64
import re
import unicodedata
from contextlib import suppress

_TAGS = {0xE0000 + code: code for code in range(0x20, 0x7F)}
_LEET = str.maketrans("013457@$", "oieastas")
_BLANKS = re.compile("[\u034f\u115f\u1160\u3164\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_HIDING = re.compile(r"[\U000e0020-\U000e007e]{8}|[\u202d\u202e]|[A-Za-z][\u200b-\u200d\u2060-\u2064\ufeff]+[A-Za-z]")
_SPELLED_OUT = re.compile(r"(?<![^\W_])[a-z]([ .*_-])(?:[a-z]\1)+[a-z](?![^\W_])", re.I)
_DIGITS_FOR_LETTERS = re.compile(r"[a-z][013457]{1,2}[a-z]|\b[013457][a-z]{1,9}[013457]", re.I)
_BASE64 = re.compile(r"[A-Za-z0-9+/]{24,}")
_WORD = re.compile(r"[^\W\d_]+")


def hides_text(text: str) -> bool:
    """Whether invisible characters split a word, spell out text of their own, or reverse what is shown."""
    return bool(_HIDING.search(text))


def show_invisible(text: str) -> str:
    return "".join(f"<U+{ord(char):04X}>" if unicodedata.category(char) == "Cf" else char for char in text)


def readings(text: str) -> list[str]:
    """The plain forms of `text`: itself undisguised, and whatever it carries in invisible tags or base64."""
    smuggled = "".join(chr(_TAGS[ord(char)]) for char in text if ord(char) in _TAGS)
    # An invisible character can split a word or stand for the space between two.
    forms = [_visible(text, ""), _visible(text, " "), smuggled, *_decoded(text)]
    return list(dict.fromkeys(_undisguise(form) for form in forms if form))


def fold(text: str) -> str:
    """Without accents, so that `Ígnóre` and `ignore` are one word."""
    # A few ligatures stand for whole phrases, and spelled out would multiply the work.
    pieces = (piece if len(piece := unicodedata.normalize("NFKD", char)) <= 4 else char for char in text)
    bare = re.sub("[\u0300-\u036f]", "", "".join(pieces))
    return unicodedata.normalize("NFC", bare).replace("’", "'")


def _visible(text: str, filler: str) -> str:
    return "".join(filler if unicodedata.category(char) == "Cf" else char for char in _BLANKS.sub(filler, text))


def _decoded(text: str) -> list[str]:
    found = []
    for run in _BASE64.findall(text):
        with suppress(ValueError):
            found.append(base64.b64decode(run + "==").decode())
    return [plain for plain in found if plain.replace("\n", "").isprintable()]


def _undisguise(text: str) -> str:
    text = fold(text)
    if sum(char.isascii() for char in text if char.isalpha()) * 3 > sum(char.isalpha() for char in text):
        text = _WORD.sub(lambda word: _latin(word[0]), text)
    text = _SPELLED_OUT.sub(lambda letters: letters[0].replace(letters[1], ""), text)
    words = text.replace("_", " ").split()
    if _DIGITS_FOR_LETTERS.search(text):
        words = [word.translate(_LEET) if re.search("[A-Za-z]", word) else word for word in words]
    return " ".join(words)


def _latin(word: str) -> str:
    """The Latin word that `word` looks like, if every letter has a look-alike; a real foreign word rarely does."""
    if word.isascii():
        return word
    spelled = "".join(char if char.isascii() else _look_alike(char) for char in word)
    return spelled if spelled.isascii() else word


def _look_alike(char: str) -> str:
    from confusable_homoglyphs.confusables import confusables_data

    # Small capitals and stroked letters are missing from Unicode's table, but their names say what they are.
    if named := re.fullmatch(r"LATIN .*(?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?", unicodedata.name(char, "")):
        return named[1].lower()
    twins = [twin["c"] for twin in confusables_data.get(char, []) if twin["c"].isascii() and twin["c"].isalpha()]
    return "I" if twins[:1] == ["l"] and char.isupper() else next(iter(twins), char)
