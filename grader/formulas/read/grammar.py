"""The grammar of one expression. After a change, run `python -m grader.formulas.read.grammar`.

lark takes longer to work out the parser's table than a whole check takes, so the table is kept in `grammar.json`.
Only this command and the tests import lark.
"""

import json
from typing import Any

import lark

from grader.formulas.read.table import TABLE_PATH, Rule

# Where the grammar allows a choice, LALR reads on: a sum takes all of the product that follows it.
GRAMMAR = """
?start: terms | ARGMIN (UNDER atom)? terms -> argmin
?terms: product (SIGN product)*
?product: signed (TIMES signed | factor)*
?signed: SIGN signed | factor
?factor: scripted
    | (SUM | NABLA) script* product -> operator
    | FUNCTION script* -> function
?scripted: atom
    | scripted UNDER atom -> subscript
    | scripted POWER exponent -> power
    | scripted (MARK | BANG | ATTRIBUTE) -> postfix
    | scripted INDEX row END_LIST -> index
    | scripted METHOD OPEN row? CLOSE -> method
script: (UNDER | POWER) exponent_atom | UNDER first_index
first_index: NAME EQUALS NUMBER
?exponent_atom: atom | SIGN atom -> signed
?exponent: atom
    | SIGN exponent -> signed
    | atom POWER exponent -> power
    | named UNDER atom -> subscript
    | named INDEX row END_LIST -> index
?atom: named
    | NUMBER -> number
    | MARK -> mark
    | OPEN rows CLOSE -> group
    | LIST rows END_LIST -> array
    | BAR terms END_BAR -> bars
    | CALL OPEN row CLOSE -> call
    | PAIR atom atom -> pair
named: NAME
?rows: row (SEMICOLON row)*
row: item (COMMA item)* COMMA?
?item: choice
    | COLON -> everything
    | KEYWORD terms -> keyword
    | either COLON either -> such_that
    | choice FOR named IN terms (IF either)? -> generator
    | terms OVER terms -> over
?choice: either
    | either IF either -> case
    | either ELSE -> case
    | either IF either ELSE choice -> ternary
?either: both (OR both)*
?both: relation (AND relation)*
?relation: span ((COMPARE | EQUALS | IN) span)*
?span: terms (RANGE terms)?
%declare ARGMIN UNDER SIGN TIMES SUM NABLA FUNCTION POWER MARK BANG ATTRIBUTE INDEX END_LIST METHOD OPEN CLOSE
%declare NUMBER EQUALS LIST SEMICOLON BAR END_BAR CALL PAIR NAME COMMA COMPARE COLON KEYWORD FOR IN IF ELSE OVER
%declare OR AND RANGE
"""


def table_text() -> str:
    """States are numbered as they are reached from the start, so that the text is the same on every run."""
    table = lark.Lark(GRAMMAR, parser="lalr").parse_interactive("").parser_state.parse_conf.parse_table
    order, rules, states = [table.start_states["start"]], list[Rule](), []

    def place(item: Any, among: list[Any]) -> int:
        if item not in among:
            among.append(item)
        return among.index(item)

    def action(target: Any) -> int:
        if isinstance(target, int):
            return place(target, order)
        is_optional = target.options.expand1 and not target.alias
        name = str(target.origin.name)
        return ~place(Rule(name, len(target.expansion), str(target.alias or name), is_optional), rules)

    for state in order:
        states.append({str(symbol): action(to) for symbol, (_, to) in sorted(table.states[state].items())})
    rows = (",\n".join(json.dumps(row, separators=(",", ":")) for row in part) for part in (rules, states))
    return "[[\n{}\n], [\n{}\n]]\n".format(*rows)


if __name__ == "__main__":
    TABLE_PATH.write_bytes(table_text().encode())
