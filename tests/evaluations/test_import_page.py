import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core import uploads
from evaluations.models import Run, Suite
from evaluations.views.import_forms import CasesForm
from registry.models import Block
from tests.support.files import workbook
from tests.support.release import AGENT, SUITE

CASES = b"input,expected\na,b\nc,d\n"


def upload(person, content=CASES, name="cases.csv", kind="cases", headers=None, **fields):
    form = {"suite": "mine", "file": SimpleUploadedFile(name, content), **fields}
    return person.browser().post(f"/imports/?kind={kind}", form, headers=headers)


@pytest.mark.parametrize("kind", ["cases", "runs", "prompts", "memories"])
def test_each_form_is_for_members(cast, kind):
    assert ">Test cases</a>" in cast.member.browser().get("/imports/", {"kind": kind}).text
    assert upload(cast.viewer, kind=kind).status_code == 403


@pytest.mark.parametrize("kept_in_memory", [0, 2**20])
def test_an_uploaded_file_becomes_a_test_set(cast, settings, kept_in_memory):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = kept_in_memory
    assert upload(cast.member, CASES.decode().encode("utf-16")).url.rstrip("/").endswith("/mine")
    upload(cast.admin, workbook(Sheet=[["Q", "A"], ["a", "007"]]), "cases.xlsx", input="q", expected="a")
    latest = Suite.objects.get().latest
    assert (latest.version, latest.cases.get().data) == ("1.0.1", {"input": "a", "expected": "007"})


def test_a_dry_run_reports_and_saves_nothing(cast):
    answer = upload(cast.member, b"input,expected,<i>\na,b,c\n", dry_run="1", headers={"HX-Request": "true"})
    assert "mine 1.0.0 with 1 case" in answer.text
    assert "&lt;i&gt;" in answer.text
    assert "<form" not in answer.text
    assert not Suite.objects.exists()


def test_a_bad_row_is_shown_by_line(cast):
    answer = upload(cast.member, CASES + b"e,f,<b>\n")
    assert (answer.status_code, Suite.objects.count()) == (400, 0)
    assert "Line 4: &#x27;&lt;b&gt;&#x27; is under no column name" in answer.text


def test_too_many_records_are_refused(cast, monkeypatch):
    monkeypatch.setattr(CasesForm, "most_records", 1)
    assert "may hold 1 records" in upload(cast.member).text
    assert not Suite.objects.exists()


def test_too_large_a_file_is_refused_without_being_stored(cast, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_MEGABYTES", 0)
    answer = upload(cast.member)
    assert (answer.status_code, list(answer.wsgi_request.FILES)) == (400, [])
    assert "An upload may be at most" in answer.text


def test_runs_and_prompts_can_be_uploaded(cast, release, outsider):
    assert upload(outsider, b"input,output\na,b\n", kind="runs", agent=AGENT).status_code == 400
    upload(cast.member, b"input,output\na,b\n", kind="runs", agent=AGENT)
    upload(cast.member, b'{"name": "hello", "prompt": "Hi {{name}}"}', "prompt.json", "prompts")
    assert (Run.objects.get().output, Block.objects.get(name="hello").kind) == ("b", "prompt")


def test_a_viewer_downloads_a_test_set_and_a_comparison(cast, release):
    run_id = release.evaluated()["evaluation"]["evalRunId"]
    for address, lines in (f"test-sets/{SUITE}/1.0.0/?format=jsonl", 20), (f"comparisons/{run_id}/", 21):
        answer = cast.viewer.browser().get(f"/exports/{address}")
        assert answer["Content-Disposition"].startswith("attachment")
        assert len(b"".join(answer.streaming_content).splitlines()) == lines
