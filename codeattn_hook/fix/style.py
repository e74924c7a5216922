"""Works out how comments look in one file."""

import editorconfig

from codeattn_hook.errors import UserError
from codeattn_hook.fix.render import Style
from codeattn_hook.java.records import JavaFile
from codeattn_hook.settings import Settings

DEFAULT_WIDTH, DEFAULT_TAB_WIDTH = 100, 4


def file_style(file: JavaFile, path: str, settings: Settings) -> Style:
    try:
        properties = editorconfig.get_properties(path)
    except (editorconfig.EditorConfigError, UnicodeError) as error:
        cause = " ".join(str(error).split())
        raise UserError(f"its .editorconfig cannot be read ({cause}); correct that file") from error

    def number(key: str, default: int) -> int:
        value = properties.get(key, "")
        return int(value) if value.isdecimal() and int(value) else default

    written = [doc.markdown for doc in file.docs if not doc.empty]
    usual = 2 * sum(written) > len(written)
    return Style(
        markdown=usual if settings.style == "auto" else settings.style == "markdown",
        width=settings.width or number("max_line_length", DEFAULT_WIDTH),
        tab_width=number("tab_width", DEFAULT_TAB_WIDTH),
    )
