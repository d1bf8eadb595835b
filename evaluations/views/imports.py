"""The upload page, and the downloads that other pages link to."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import path

from accounts.views.forms import form_page, posted, refusals_in
from accounts.views.pages import go_to, is_htmx, page
from core.actors import Actor, Role
from core.errors import NotFound, PayloadTooLarge
from core.uploads import MAX_UPLOAD_MEGABYTES, is_too_large
from evaluations.api.exports import comparison_download, suite_download
from evaluations.importing.source import Source
from evaluations.services.imports.attempt import Report, attempt
from evaluations.views.import_forms import CasesForm, ImportForm, MemoriesForm, PromptsForm, RunsForm

FORMS: dict[str, type[ImportForm]] = {
    "cases": CasesForm,
    "runs": RunsForm,
    "prompts": PromptsForm,
    "memories": MemoriesForm,
}


@page(Role.MEMBER, methods=["GET", "POST"])
def imports(request: HttpRequest, actor: Actor) -> HttpResponse:
    kind = request.GET.get("kind", "cases")
    if kind not in FORMS:
        raise NotFound("kind of import")
    form = FORMS[kind](actor, posted(request), request.FILES or None, initial=request.GET.dict())
    report, dry_run = None, "dry_run" in request.POST
    if form.is_bound and is_too_large(request):
        form.errors.clear()
        form.add_error(None, f"An upload may be at most {MAX_UPLOAD_MEGABYTES} MB. Use `pawl import_{kind}` instead.")
    elif form.is_valid():
        with refusals_in(form):
            report = _import(form, kind, dry_run)
    if report and not dry_run:
        messages.success(request, report.summary)
        if report.notes:
            messages.warning(request, " ".join(report.notes))
        return go_to(request, form.result_url())
    if is_htmx(request):
        # Only this part is replaced, so the chosen file stays chosen.
        return render(request, "imports/outcome.html", {"form": form, "report": report})
    kinds = {name: each.title for name, each in FORMS.items()}
    return form_page(request, form, "imports/upload.html", report=report, kind=kind, kinds=kinds)


def _import(form: ImportForm, kind: str, dry_run: bool) -> Report:
    def refuse_too_many(count: int) -> None:
        if count > form.most_records:
            raise PayloadTooLarge(
                f"An upload may hold {form.most_records:,} records. Use `pawl import_{kind}` instead."
            )

    given = form.cleaned_data
    upload, sheet = given["file"], given["sheet"] or None
    source = Source(upload.file, upload.name, given["encoding"], sheet, refuse_too_many, dry_run)
    return attempt(source, lambda: form.load(source))


@page()
def export_test_set(request: HttpRequest, actor: Actor, name: str, version: str) -> HttpResponseBase:
    return suite_download(actor, name, version, "jsonl" if request.GET.get("format") == "jsonl" else "csv")


@page()
def export_comparison(request: HttpRequest, actor: Actor, pk: object) -> HttpResponseBase:
    return comparison_download(actor, str(pk))


urlpatterns = [
    path("imports/", imports, name="imports"),
    path("exports/test-sets/<str:name>/<str:version>/", export_test_set, name="export-test-set"),
    path("exports/comparisons/<uuid:pk>/", export_comparison, name="export-comparison"),
]
