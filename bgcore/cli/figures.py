"""How commands round and print their figures."""

from bgcore.api.hints import CubeVerdict
from bgcore.formats.documents import Document

EQUITIES = "No double {no_double:+.3f}  Double/take {take:+.3f}  Double/pass {pass:+.3f}"


def rounded(values: Document) -> Document:
    return {
        key: round(each, 4) if isinstance(each, float) else each for key, each in values.items()
    }


def cube_document(cube: CubeVerdict) -> Document:
    equities = {"no_double": cube.no_double, "take": cube.double_take, "pass": cube.double_pass}
    return {
        "double": cube.double,
        "take": cube.take,
        "beaver": cube.beaver,
        "too_good": cube.too_good,
        "verdict": cube.verdict,
        **({"cannot_double": cube.cannot_double} if cube.cannot_double else {}),
        "equities": rounded(equities),
        "chances": rounded(cube.chances.known()),
        "plies": cube.plies,
        "exact": cube.exact,
    }


def odds(judged: Document) -> str:
    text = "wins {win:.1%}"
    if "gammon" in judged["chances"]:
        text += ", gammons {gammon:.1%} for and {lose_gammon:.1%} against"
    return text.format_map(judged["chances"])
