import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from memory.models import Candidate
from memory.services.erasure import erase_candidate
from memory.services.namespaces import save_namespace
from memory.specs import NamespaceSpec
from tests.support.files import file_command

TEA = {"id": "a1", "memory": "Likes green tea", "user_id": "ann", "metadata": {"n": 1.0}}
CITY = {"id": "a2", "memory": "Lives in Oslo", "user_id": "ann", "expiration_date": "2999-01-31"}


@pytest.fixture
def target(cast):
    return save_namespace(cast.operator, NamespaceSpec("ann"))


@pytest.fixture
def load(cast, target, tmp_path):
    pawl = file_command(cast, tmp_path)
    return lambda *memories: pawl("import_memories", "ann", content=json.dumps({"results": memories}), name="m.json")


def test_memories_arrive_as_untrusted_candidates(cast, load):
    printed = load(TEA, CITY, TEA | {"id": "a3", "expiration_date": "2020-01-01"})
    assert printed == "Proposed 2 memories in ann.\nNote: Left out an expired memory (1 record).\n"
    tea, city = Candidate.objects.order_by("text")
    assert (tea.trust_class, tea.payload["metadata"]) == ("untrusted", {"n": 1.0})
    assert city.valid_until.isoformat() == "2999-02-01T00:00:00+00:00"
    assert cast.viewer.get(f"/v1/candidates/{tea.pk}", expect=200)["state"] == "proposed"


def test_a_repeat_proposes_only_changed_text_under_the_same_key(load):
    secret = {"id": "a3", "memory": "Her token is ghp_" + "aB3dE6gH9" * 4, "user_id": "ann"}
    assert "Held a secret" in load(TEA, CITY, secret)
    assert load(TEA, CITY | {"memory": "Lives in Lima"}, secret).startswith("Proposed 1 memory")
    assert len({each.stable_key for each in Candidate.objects.filter(text__startswith="Lives")}) == 1


def test_an_erased_memory_does_not_come_back(cast, load):
    load(TEA)
    erase_candidate(cast.operator, Candidate.objects.get().pk, "Asked to be forgotten.")
    assert "erased here" in load(TEA)
    assert Candidate.objects.get().text == ""


def test_a_bad_memory_undoes_those_before_it(load):
    with pytest.raises(CommandError, match=r"entry 2 of 'results': expiration_date is 'soon'"):
        load(TEA, CITY | {"expiration_date": "soon"})
    assert not Candidate.objects.exists()


def test_memories_can_be_uploaded(cast, target):
    form = {"namespace": target.pk, "file": SimpleUploadedFile("mem0.json", json.dumps([TEA]).encode())}
    assert cast.member.browser().post("/imports/?kind=memories", form).status_code == 302
    assert Candidate.objects.get().text == TEA["memory"]
