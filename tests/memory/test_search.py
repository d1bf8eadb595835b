import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command

from core.actors import Role
from memory.retrieval.embedder import DEFAULT_MODEL, _fetch, load_embedder
from tests.support.memories import code


def copy_model(folder):
    (folder / "onnx").mkdir()
    for file in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(_fetch(DEFAULT_MODEL, file), folder / file)


def test_search_goes_by_meaning_and_keywords_tell_ids_apart(space):
    for text in ["Order 48213 was refunded.", "Order 48231 has shipped.", "The puppy eats twice a day."]:
        space.live(text)
    assert space.texts("dog feeding schedule", limit=1) == ["The puppy eats twice a day."]
    assert space.texts("Has order 48213 shipped?", limit=1) == ["Order 48213 was refunded."]
    assert len(space.texts("the ?!")) == 3


def test_a_past_revision_gives_the_very_scores_that_it_gave_then(space):
    space.live("Refunds take five days.", "time")
    space.live("Refunds go to the card that paid.", "route")
    then = space.search("How long do refunds take?")
    space.live("Refunds take two days.", "time")
    space.live("Long queues form on Mondays.")
    assert space.search("How long do refunds take?", revision=then["revision"])["memories"] == then["memories"]
    assert code(space.search("refunds", revision=5, expect=400)) == "invalid_input"


def test_explain_shows_who_read_a_memory_and_agents_show_the_revision_they_saw(space, stub):
    live = space.live("The van is blue.")
    space.live("Rent is due monthly.")
    space.agent(stub(lambda _: {"output": ""}))
    receipt = space.search("van", agentId="helper", limit=1)["readReceiptId"]
    space.search("rent", agentId="helper", limit=1)
    space.live("Mia keeps bees.")
    explained = space.get(f"memory/{live['memoryVersionId']}/explain")
    assert [(read["id"], read["agentId"]) for read in explained["reads"]] == [(receipt, "helper")]
    assert (explained["review"]["action"], explained["evaluation"]["status"]) == ("approved", "passed")
    [seen] = space.get("agents")["data"][0]["memoryRevisions"]
    assert (seen["revision"], seen["currentRevision"]) == (2, 3)
    assert code(space.search("van", agentId="nobody", expect=404)) == "not_found"


def test_someone_limited_to_another_project_sees_nothing(space, cast):
    live = space.live("The van is blue.")
    project = cast.admin.post("/v1/projects", {"name": "Other", "slug": "other"}, expect=201)["id"]
    limited = cast.person(Role.ADMIN, project_ids=[project])
    limited.post("/v1/memory/search", {"namespaceId": space.id, "query": "van"}, expect=404)
    limited.get(f"/v1/memory/{live['memoryVersionId']}/explain", expect=404)
    for listing in ("memory", "candidates", "evaluations", "namespaces"):
        assert limited.get(f"/v1/{listing}", expect=200)["data"] == []


def test_a_model_that_cannot_be_loaded_is_named_with_the_cause(space, settings, tmp_path):
    candidate = space.propose("The van is blue.")
    settings.PAWL_EMBEDDING_MODEL = str(tmp_path)
    for refusal in (space.search("van", expect=503), space.screen(candidate, expect=503)):
        assert code(refusal) == "provider_unavailable" and "No such file" in refusal["error"]["message"]
    assert space.state(candidate) == "proposed"


def test_after_a_change_of_model_search_is_refused_until_the_memories_are_embedded_again(
    space, cast, settings, tmp_path
):
    space.live("The van is blue.")
    space.search("van")
    copy_model(tmp_path)
    settings.PAWL_EMBEDDING_MODEL = str(tmp_path)
    assert "pawl reembed" in space.search("van", expect=503)["error"]["message"]
    call_command("reembed", cast.tenant.slug, stdout=io.StringIO())
    assert space.texts("van") == ["The van is blue."]


@pytest.mark.parametrize("listing", ["memory", "candidates", "evaluations"])
def test_lists_make_a_fixed_number_of_queries(space, cast, listing, django_assert_max_num_queries):
    for text in ("The van is blue.", "Mia keeps bees.", "Rent is due monthly."):
        space.live(text)
    viewer = cast.viewer
    with django_assert_max_num_queries(2):
        assert len(viewer.get(f"/v1/{listing}", expect=200)["data"]) == 3


def test_threads_that_need_the_model_at_the_same_moment_share_one(tmp_path):
    copy_model(tmp_path)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(load_embedder, [str(tmp_path)] * 4))) == 1
