"""The library's advice names flags and commands. The workbench has boxes and buttons in their place."""

from __future__ import annotations

import re

_IN_THEIR_PLACE = {
    r"--encoding names another\.": "You can choose another under More options.",
    r"name it, as in --encoding big5\.": "choose it under More options.",
    r"Say which is which with --column, as in .*?'\.": "Choose what each column holds.",
    r"Say which with --column .*as nothing\.": "Choose what that column holds.",
    r"say so with --column\.": "choose that for it.",
    r"Say which with --date-order day-first or --date-order month-first\.": "Choose the order of dates.",
    r"; --at gives another time": "; you can give another time under More options",
    r" 'paigow (validate|odds|show --flat|list)' [^.]*\.": "",
    r"; 'paigow new' writes one": "",
    r" If the manual agrees, add: .*": "",
    r"'([\w.-]+)\[(\d+),(\d+)\]'": r"'\1' (row \2, column \3)",
    r" \[[a-z]+(-[a-z]+)*\]$": "",
}


def reworded(message: str) -> str:
    for pattern, words in _IN_THEIR_PLACE.items():
        message = re.sub(pattern, words, message)
    return message
