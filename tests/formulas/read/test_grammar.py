import lark
from hypothesis import given, settings
from hypothesis import strategies as st
from lark.lexer import Lexer

from grader.formulas.read.grammar import GRAMMAR, table_text
from grader.formulas.read.syntax import Syntax
from grader.formulas.read.table import TABLE_PATH, syntax_of
from grader.formulas.read.tokens import Token
from grader.formulas.tree import FormulaError


def test_the_stored_table_is_the_grammars():
    assert TABLE_PATH.read_text() == table_text(), "run `python -m grader.formulas.read.grammar`"


class Ready(Lexer):
    def __init__(self, _): ...

    def lex(self, tokens):
        return (lark.Token(token.kind, token) for token in tokens)


def plain(tree):
    return Syntax(str(tree.data), [*map(plain, tree.children)]) if isinstance(tree, lark.Tree) else tree.value


def test_the_table_reads_and_refuses_what_lark_does():
    parser = lark.Lark(GRAMMAR, parser="lalr", lexer=Ready)

    @settings(max_examples=150)
    @given(st.randoms(use_true_random=True))
    def check(random):
        tokens, reading = [], parser.parse_interactive([])
        while len(tokens) < 25 and (kinds := sorted(filter(str.isupper, reading.choices()))):
            kind = random.choice(kinds)
            if tokens and kind == "$END":
                break
            tokens.append(Token(kind, "x", len(tokens)))
            try:
                reading.feed_token(lark.Token(kind, "x"))
            except lark.UnexpectedToken:
                break
        for end in range(1, len(tokens) + 1):
            try:
                expected = plain(parser.parse(tokens[:end]))
            except lark.UnexpectedToken as error:
                expected = end if error.token.type == "$END" else error.token.value.at
            try:
                assert syntax_of(tokens[:end], "") == expected
            except FormulaError as error:
                assert error.at == expected

    check()
