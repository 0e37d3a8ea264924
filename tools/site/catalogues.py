"""The translations. `python3 build.py translate` brings the .po files in line with the source."""

import ast
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from bgcore.language import ENGLISH, LANGUAGES

PACKAGE = Path(__file__).resolve().parents[2] / "bgcore"
FILES = {code: PACKAGE / f"locale/{code}.po" for code in LANGUAGES if code != ENGLISH}
# Only the page is translated.
_COMMAND_LINE = ("cli", "engine/wasm_kernel.py")


def _marked(source: str) -> Iterator[tuple[str | None, str | tuple[str, ...]]]:
    """Contexts and texts. Babel's own search misses those within f-strings."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [each.value for each in call.args if isinstance(each, ast.Constant)]
        match ast.unparse(call.func), texts:
            case "_" | "N_", [str(text)]:
                yield None, text
            case "ngettext", [str(singular), str(plural)]:
                yield None, (singular, plural)
            case "pgettext", [str(context), str(text)]:
                yield context, text


def template() -> Catalog:
    """Every text that the source marks."""
    found = Catalog(project="Backgammon", version="1")
    for path in sorted(PACKAGE.rglob("*.py")):
        name = path.relative_to(PACKAGE).as_posix()
        if not name.startswith(_COMMAND_LINE):
            for context, message in _marked(path.read_text("utf-8")):
                found.add(message, locations=[(name, None)], context=context)  # type: ignore[list-item]
    return found


def catalogue(code: str) -> Catalog:
    with FILES[code].open("rb") as file:
        return pofile.read_po(file, code)


@cache
def compiled(code: str) -> bytes:
    """The .mo file. English has none."""
    out = BytesIO()
    if code != ENGLISH:
        mofile.write_mo(out, catalogue(code))
    return out.getvalue()


def main() -> None:
    marked = template()
    for code, path in FILES.items():
        note = f"# {LANGUAGES[code]}. Model-translated: corrections are welcome."
        old = catalogue(code) if path.exists() else Catalog(code, header_comment=note)
        old.update(marked, no_fuzzy_matching=True, update_creation_date=False)
        old.project, old.version, old.fuzzy = marked.project, marked.version, False
        old.last_translator = old.language_team = "model-translated"
        old.msgid_bugs_address = " "
        with path.open("wb") as file:
            pofile.write_po(file, old, width=100, ignore_obsolete=True)
        print(
            f"{path.name}: {sum(not all(each.string or ['']) for each in old)} texts to translate"
        )


if __name__ == "__main__":
    main()
