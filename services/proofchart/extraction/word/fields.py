"""What a field shows when the file holds no result for it: a symbol, a tick box or a menu."""

import re
from dataclasses import dataclass, field

from proofchart.extraction.word.runs import Look, Run, text_of_runs

_SYMBOL = re.compile(r'\s*SYMBOL (\d{2,4})\b(?:\s*\\f\s*"?(\w+))?')


@dataclass
class Field:
    code: str = ""
    choices: list[str] = field(default_factory=list)
    chosen: int | None = None
    usual_choice: int | None = None

    def answer(self) -> str:
        choice = self.usual_choice if self.chosen is None else self.chosen
        if symbol := _SYMBOL.match(self.code):
            return text_of_runs([Run(chr(max(int(symbol[1]), 32)), Look(font=symbol[2] or ""))])
        if choice is None:
            return ""
        if self.code.strip() == "FORMCHECKBOX":
            return "☒" if choice else "☐"
        return self.choices[choice] if 0 <= choice < len(self.choices) else ""
