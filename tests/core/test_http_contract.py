from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.models import Org

ORG = {"name": "North", "slug": "north"}


def make_orgs(cast, count):
    return [cast.admin.post("/v1/orgs", {"name": "n", "slug": f"o{n}"}, expect=201)["id"] for n in range(count)]


def test_the_request_id_is_taken_or_made_and_comes_back_twice(cast):
    given = cast.viewer.get("/v1/orgs", headers={"X-Request-Id": 'trace "7"'})
    made = cast.viewer.get("/v1/orgs/nothing")
    assert given["X-Request-Id"] == given.json()["requestId"] == 'trace "7"'
    assert made["X-Request-Id"] == made.json()["requestId"] == made.json()["error"]["requestId"]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({**ORG, "colour": "red"}, "colour"),
        ({**ORG, "name": 7}, "name"),
        ({"name": "North"}, "slug"),
        ({**ORG, "slug": "north\n"}, "slug"),
        ({**ORG, "slug": "billing/core"}, "slug"),
        ({**ORG, "name": "ok\x00done"}, "name"),
        (b'{"name": "\\ud800", "slug": "a"}', "JSON"),
        (b'{"name": "\xff", "slug": "a"}', "JSON"),
        (b'{"name": NaN}', "JSON"),
        (b"[]", "object"),
        (b"[" * 100 + b"]" * 100, "nest"),
        (b"[" * 100_000, "nest"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_a_400_that_names_the_cause_and_changes_nothing(cast, body, named):
    error = cast.admin.post("/v1/orgs", body, expect=400)["error"]
    assert error["code"] == "bad-input"
    assert named in error["message"]
    assert not Org.objects.exists()


def test_a_body_over_the_limit_is_a_413(cast, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10
    assert cast.admin.post("/v1/orgs", ORG, expect=413)["error"]["code"] == "payload-too-large"


@pytest.mark.parametrize("path", ["/v1/orgs?nameContains=%00", "/v1/blocks/a%00b", "/v1/projects?orgId=x"])
def test_a_bad_path_or_query_is_a_400(cast, path):
    assert cast.admin.client.get(path).status_code == 400


def test_unknown_routes_and_methods_answer_in_the_error_shape(cast):
    assert cast.admin.get("/v1/nothing", expect=404)["error"]["code"] == "route-not-found"
    for method in ("DELETE", "OPTIONS"):
        assert cast.admin.send(method, "/v1/orgs", expect=405)["error"]["code"] == "method-not-allowed"


def test_one_error_is_spelled_by_route(db):
    assert Client().get("/v1/orgs").json()["error"]["code"] == "auth-missing"
    assert Client().get("/v1/audit").json()["error"]["code"] == "unauthorized"


def test_a_repeat_with_the_same_key_gets_the_first_answer(cast):
    first = cast.admin.post("/v1/orgs", ORG, key="k", expect=201)
    again = cast.admin.post("/v1/orgs", dict(reversed(ORG.items())), key="k", expect=201)
    assert again["id"] == first["id"]
    assert again["requestId"] != first["requestId"]
    assert Org.objects.count() == 1


def test_the_same_key_with_another_body_or_route_is_a_409(cast):
    cast.admin.post("/v1/orgs", ORG, key="k", expect=201)
    for path, body in [("/v1/orgs", {**ORG, "slug": "south"}), ("/v1/projects", ORG)]:
        assert cast.admin.post(path, body, key="k", expect=409)["error"]["code"] == "idempotency-key-body-mismatch"


def test_callers_do_not_share_keys(cast, outsider):
    assert cast.admin.post("/v1/orgs", ORG, key="k", expect=201) != outsider.post("/v1/orgs", ORG, key="k", expect=201)
    assert cast.service.post("/v1/orgs", ORG, key="k", expect=409)["error"]["code"] == "slug-conflict"


def test_pages_are_newest_first_and_miss_nothing_even_with_equal_times(cast):
    ids = make_orgs(cast, 5)
    assert [org["id"] for org in cast.admin.get("/v1/orgs", expect=200)["data"]] == ids[::-1]
    Org.objects.update(created_at=timezone.now())
    seen, cursor = [], {}
    while True:
        page = cast.admin.get("/v1/orgs", limit=2, expect=200, **cursor)
        seen += [org["id"] for org in page["data"]]
        if not page["hasMore"]:
            break
        cursor = {"cursor": page["nextCursor"]}
    assert "nextCursor" not in page
    assert sorted(seen) == sorted(ids)


def test_a_cursor_is_sealed_to_its_list_filters_caller_and_day(cast):
    make_orgs(cast, 2)
    cursor = cast.admin.get("/v1/orgs", limit=1, expect=200)["nextCursor"]
    cast.admin.get("/v1/orgs", cursor=cursor, limit=5, expect=200)
    cast.admin.get("/v1/projects", cursor=cursor, expect=400)
    cast.admin.get("/v1/orgs", cursor=cursor, nameContains="n", expect=400)
    cast.reviewer.get("/v1/orgs", cursor=cursor, expect=400)
    cast.admin.get("/v1/orgs", cursor=cursor[:-1], expect=400)
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        cast.admin.get("/v1/orgs", cursor=cursor, expect=400)


@pytest.mark.parametrize("limit", ["0", "101", "ten", ""])
def test_a_limit_out_of_range_is_a_400(cast, limit):
    assert "limit" in cast.admin.get("/v1/orgs", limit=limit, expect=400)["error"]["message"]


def test_a_caller_over_the_rate_is_told_when_to_come_back(cast, settings):
    settings.PAWL_WRITES_PER_MINUTE = 2
    with time_machine.travel("2030-01-01 00:00:20+00:00", tick=False):
        make_orgs(cast, 2)
        refused = cast.admin.post("/v1/orgs", ORG)
        assert (refused.status_code, refused["Retry-After"]) == (429, "40")
        cast.admin.get("/v1/orgs", expect=200)
        cast.service.post("/v1/orgs", ORG, expect=201)
