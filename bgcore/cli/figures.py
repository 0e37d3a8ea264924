"""How commands round and print their figures."""

from bgcore.api.hints import CubeVerdict
from bgcore.engine.verdict import verdict_words
from bgcore.formats.documents import Document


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
        **({"beavered": True} if cube.beavered else {}),
        "equities": rounded(equities),
        "chances": rounded(cube.chances.known()),
        "plies": cube.plies,
        "exact": cube.exact,
    }


def verdict_lines(cube: Document) -> list[str]:
    no_double, taken, passed = (cube["equities"][key] for key in ("no_double", "take", "pass"))
    if "beavered" in cube:
        words = "Take the beaver" if cube["take"] else "Pass the beaver"
        return [words, f"Take {taken:+.3f}  Pass {-passed:+.3f}", odds(cube)]
    answered = f"Double/{'beaver' if cube['beaver'] else 'take'} {taken:+.3f}"
    equities = f"No double {no_double:+.3f}  {answered}  Double/pass {passed:+.3f}"
    return [verdict_words(cube["verdict"]), equities, odds(cube)]


def odds(judged: Document) -> str:
    text = "wins {win:.1%}"
    if "gammon" in judged["chances"]:
        text += ", gammons {gammon:.1%} for and {lose_gammon:.1%} against"
    return text.format_map(judged["chances"])
