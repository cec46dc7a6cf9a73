"""Running the code blocks of a Markdown file."""

import re

from oversight.paths import CHECKOUT


def blocks(path, language):
    """Each is padded with the lines above it, so that an error names its line in the file."""
    text = (CHECKOUT / path).read_text()
    found = list(re.finditer(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE))
    assert found, f"{path} has no {language} block"
    return ["\n" * text.count("\n", 0, block.start(1)) + block[1] for block in found]


def run_snippets(path, before_each=lambda code, names: None):
    """Runs the Python blocks in order, as one program, and returns its names."""
    names = {"__name__": "snippets"}
    for code in blocks(path, "python"):
        before_each(code, names)
        exec(compile(code, CHECKOUT / path, "exec"), names)
    return names
