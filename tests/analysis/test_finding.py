import json
from contextlib import suppress
from gettext import NullTranslations
from pathlib import Path

import pytest

from bgcore.analysis.review import finding
from bgcore.analysis.review.finding import findings_document
from bgcore.errors import BackgammonError
from bgcore.storage.kinds.reviews import REVIEW
from tests.analysis.damage import spoilt

SAMPLES = Path(__file__).parent.parent / "samples"


def read_review(document):
    return finding.read_review(REVIEW.parse(json.dumps(document)))


def sample(version):
    return json.loads((SAMPLES / f"review-{version}.json").read_text("utf-8"))


def stored_again(review):
    document = findings_document(review.findings, review.level, review.engine)
    return json.loads(json.dumps(document, allow_nan=False, ensure_ascii=False).encode())


def test_format_1_opens_whole():
    review = read_review(sample(1))
    for found, (*_, judgement, luck, chance, skipped) in zip(
        review.findings, sample(1)["findings"], strict=True
    ):
        assert (found.luck, found.chance, found.skipped) == (luck, chance, skipped)
        if judgement:
            judged, (_, (_, options, summary, cube), *figures) = found.judgement, judgement
            assert [
                [each.action, each.label, each.equity, each.chances and [*each.chances], each.plies]
                for each in judged.advice.options
            ] == options
            assert judged.advice.summary == summary.replace("good to double", "good")
            assert judged.advice.cube == (cube and tuple(cube))
            names = "made", "loss", "counts", "grade", "theme", "reason"
            assert [getattr(judged, name) for name in names] == figures
    assert read_review(stored_again(review)) == review


@pytest.mark.parametrize("version", [1, 2])
def test_a_damaged_review_is_refused_or_harmless(version):
    document = sample(version)
    error = next(row for row in document["findings"] if row[2] and row[2][1][3] and row[2][5])
    for damaged in spoilt(document | {"findings": [error]}):
        with suppress(BackgammonError):
            review = read_review(damaged)
            stored_again(review)
            assert all(isinstance(f.judgement.reason, str) for f in review.findings if f.judgement)


def test_format_2_is_read_and_holds_no_words():
    review = read_review(sample(2))
    assert (review.level, review.engine) == ("world-class", "sample")
    assert stored_again(review) == sample(2)
    errors = [each.judgement for each in review.findings if each.judgement and each.judgement.grade]
    assert errors
    for judged in errors:
        assert judged.reason.endswith(".")
        assert judged.reason.split(". ")[0] not in json.dumps(sample(2))


def test_a_stored_review_speaks_the_language_of_the_day(monkeypatch):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return f"!{message}"

    findings = read_review(sample(2)).findings
    judged = next(
        f.judgement
        for f in findings
        if f.judgement and f.judgement.advice.cube and f.judgement.grade
    )
    monkeypatch.setattr("bgcore.language._catalogue", Shouting())
    shown = judged.reason, judged.advice.summary, judged.advice.options[0].label
    assert all(text.startswith("!") for text in shown)


def test_a_sentence_from_a_later_release_is_left_out():
    document = sample(2)
    row = next(row for row in document["findings"] if row[2] and row[2][7])
    known = len(row[2][7])
    row[2][7].append(["not-yet-invented", {"point": 5}])
    (found,) = read_review(document | {"findings": [row]}).findings
    assert len(found.judgement.reasons) == known


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(BackgammonError, match="format 3"):
        read_review(sample(1) | {"review": 3})
