import pytest
from pawl_client import PawlError, report
from pawl_client.ci import read_content


@pytest.mark.parametrize(
    ("name", "saved", "content"),
    [
        ("prompt.txt", b"\xef\xbb\xbfOne\r\nTwo\r\n", "One\nTwo"),
        ("s.JSON", b'\xef\xbb\xbf{"id": "007", "n": 1.0}', {"id": "007", "n": 1.0}),
        ("s.toml", b"n = 2\r\n", {"n": 2}),
        ("s.yaml", b"n: 2\r\n", {"n": 2}),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, name, saved, content):
    (tmp_path / name).write_bytes(saved)
    assert read_content(tmp_path / name) == content


@pytest.mark.parametrize(
    ("name", "saved", "cause"),
    [("p.txt", "Hi".encode("utf-16"), "not UTF-8"), ("s.json", b"[1]", "object"), ("s.yml", b"a: [", "s.yml")],
)
def test_an_unreadable_file_names_the_cause(tmp_path, name, saved, cause):
    (tmp_path / name).write_bytes(saved)
    with pytest.raises(PawlError, match=cause):
        read_content(tmp_path / name)


def test_a_runners_message_stays_text_in_the_report():
    assert report.text("a|b\n::error::<img> [x](y)") == r"a\|b ::error::\<img\> \[x\](y)"
