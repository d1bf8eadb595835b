from django.db import connection

from evaluations.models import Case, SuiteVersion


def test_the_tenant_filter_does_not_crowd_out_a_selective_index(release):
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE evaluations_case")
    cases = Case.objects.filter(suite_version=SuiteVersion.objects.get(), position__in=range(10))
    assert len(cases) == 10
    assert "evaluations_case_tenant_id" not in cases.explain()
