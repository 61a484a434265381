"""What audits found."""

from collections.abc import Sequence

from aligners.version import VERSION
from alignui.evaluation.audits import estimate
from alignui.evaluation.exhibits import Cell, Exhibit, between, number
from alignui.evaluation.models import Audit


def finished_audits(audits: Sequence[Audit]) -> Exhibit | None:
    finished = [(audit, found) for audit in audits if (found := estimate(audit))]
    if not finished:
        return None
    corpus, numbers = finished[0][0].corpus, ",".join(str(audit.pk) for audit, _ in finished)
    return Exhibit(
        "audits",
        "Samples checked",
        ["Drawn on", "Kind of link", "Drawn from", "Checked", "Wrong", "Share wrong", "95% interval"],
        [
            [
                Cell(audit.created_at.date().isoformat()),
                Cell("Accepted in bulk" if audit.bulk_only else "Unreviewed"),
                *(number(count, 0) for count in (audit.population, found.checked, found.wrong)),
                number(found.share),
                between(found.interval if found.rest else None),
            ]
            for audit, found in finished
        ],
        f"alignui:{VERSION}|langs:{'-'.join(corpus.langs)}|corpus:{corpus.pk}|audits:{numbers}|interval:wilson",
        "Simple random samples of the links that nobody had looked at, as they stood on that day.",
        text_columns=2,
    )
