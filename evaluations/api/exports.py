from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from core.actors import Actor
from core.api import ApiViewSet, endpoint
from core.shapes import Shape
from evaluations.models import EvalRun, SuiteVersion
from evaluations.services.exports import SuiteFormat, export_comparison, export_suite

MEDIA_TYPES = {"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl"}


class SuiteExport(Shape):
    format: SuiteFormat = "csv"


def suite_download(actor: Actor, suite_id: str, version: str, file_format: SuiteFormat) -> StreamingHttpResponse:
    found = SuiteVersion.objects.find(actor, suite__name=suite_id, version=version)
    return _download(export_suite(found, file_format), f"{suite_id}-{version}", file_format)


def comparison_download(actor: Actor, run_id: str) -> StreamingHttpResponse:
    run = EvalRun.objects.find(actor, pk=run_id)
    return _download(export_comparison(run), f"comparison-{run.pk}", "csv")


def _download(pieces: Iterator[bytes], name: str, file_format: SuiteFormat) -> StreamingHttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{file_format}")
    headers = {"Content-Disposition": disposition, "X-Content-Type-Options": "nosniff"}
    return StreamingHttpResponse(pieces, MEDIA_TYPES[file_format], headers=headers)


class ExportViewSet(ApiViewSet):
    @endpoint(
        "GET",
        "/v1/eval-suites/{suite_id}/versions/{version}/export",
        "evalSuites.export",
        answer="text/csv, application/jsonl",
    )
    def suite(self, suite_id: str, version: str, query: SuiteExport) -> StreamingHttpResponse:
        """The cases as CSV that is safe in a spreadsheet, or as JSON Lines that keeps every type."""
        return suite_download(self.actor, suite_id, version, query.format)

    @endpoint("GET", "/v1/eval-runs/{run_id}/export", "evalRuns.export", answer="text/csv")
    def comparison(self, run_id: str) -> StreamingHttpResponse:
        """One row for each case, with both versions' answers and scores. It is safe in a spreadsheet."""
        return comparison_download(self.actor, run_id)
