"""The document tree as Typst markup. All text goes in string literals, so none of it can act."""

from grader.render.markup.document import Node, Nodes
from grader.render.markup.maths_typst import latex_to_typst, literal
from grader.render.words.mathml import BadLatex
from grader.render.words.spans import HEBREW

# Functions of Typst, or of templates/pdf/style.typ, that take the node's content.
_WRAPPERS = {
    "strong": "strong",
    "em": "emph",
    "heading": "subheading",
    "blockquote": "quoted",
    "th": "strong",
}
_SERIES = {"ul": "list", "pair": "pair", "stack": "stacked", "phrases": "phrases"}


def write(nodes: Nodes) -> str:
    return "".join(map(_node, nodes))


def _each(nodes: Nodes) -> str:
    return "".join(f"[{_node(node)}]," for node in nodes)


def _node(node: Node) -> str:
    text = literal(node.text)
    match node.tag:
        case "text" if node.text.endswith("־"):
            return f'#{text};#"\\u{{2060}}";'  # a Hebrew prefix stays on the line of the formula that follows
        case "text":
            return f"#{text};"
        case "value":
            return f"#value({text}, {'true' if HEBREW.search(node.text) else 'false'});"
        case "code":
            return f"#code({text});"
        case "math" | "display":
            return _formula(node.text, node.tag == "display")
        case "pre":
            marked = f", marked: {node.marked_row}" if node.marked_row else ""
            return f"#listing({text}, {literal(node.detail)}{marked});"
        case "version" | "phrase":
            return f"#{node.tag}({literal(node.detail)})[{write(node.children)}];"
        case "option":
            return f"#labelled(raw({text}), [{write(node.children)}]);"
        case "p":
            return f"#parbreak();{write(node.children)}#parbreak();"
        case "a":
            return f"#link({literal(node.detail or '#')})[{write(node.children)}];"
        case "ol":
            return f"#enum(start: {node.detail or 1}, {_each(node.children)});"
        case "table":
            cells = "".join(_each(row.children) for row in node.children)
            return f"#ruled({len(node.children[0].children)}, {cells});"
        case "br":
            return "#linebreak();"
        case "hr":
            return "#rule;"
        case tag if tag in _SERIES:
            return f"#{_SERIES[tag]}({_each(node.children)});"
        case tag if tag in _WRAPPERS:
            return f"#{_WRAPPERS[tag]}[{write(node.children)}];"
    return write(node.children)


def _formula(latex: str, display: bool) -> str:
    try:
        formula = latex_to_typst(latex, display)
    except BadLatex:
        return _node(Node("pre" if display else "code", latex))
    if display:
        return f"#displayed($ {formula} $);"
    return f"#formula(${formula}$, tall: {'true' if 'mat(' in formula else 'false'});"
