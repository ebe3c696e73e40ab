"""What a reader sees on a page in a real browser."""

# Each piece of text under an element whose contrast with what lies behind it is below WCAG's 4.5 to 1.
_FAINT = """root => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true}), known = new Map();
    const luminance = layers => {
        const key = layers.join();
        if (!known.has(key)) {
            for (const colour of ["white", ...layers]) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1) }
            const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(part => part / 255)
                .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
            known.set(key, 0.2126 * r + 0.7152 * g + 0.0722 * b);
        }
        return known.get(key);
    };
    const faint = [], walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    let count = 0, onDark = 0;
    while (walker.nextNode()) {
        const text = walker.currentNode.data.trim(), element = walker.currentNode.parentElement;
        if (!text || !element.checkVisibility()) continue;
        const layers = [], style = getComputedStyle(element);
        for (let each = element; each; each = each.parentElement)
            layers.unshift(getComputedStyle(each).backgroundColor);
        const behind = luminance(layers);
        const ink = luminance([...layers, element instanceof SVGElement ? style.fill : style.color]);
        const ratio = (Math.max(behind, ink) + 0.05) / (Math.min(behind, ink) + 0.05);
        if (ratio < 4.5) faint.push(`${element.tagName}.${element.getAttribute("class")} ${ratio.toFixed(1)}: ${text}`);
        count++;
        onDark += behind < 0.1;
    }
    return {faint, count, isDark: onDark > count / 2};
}"""


def assert_readable(element, theme):
    seen = element.evaluate(_FAINT)
    assert seen["count"] > 2
    assert seen["faint"] == [], seen["faint"]
    assert seen["isDark"] == (theme == "dark")
