import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pawl_client import Live, RenderError

from registry import templating

PARAMETERS = [{"name": "tone", "type": "string", "default": "calm"}, {"name": "topic", "type": "string"}]
SETTINGS = {"acme.limits": {"refund": 50, "rate": 1.0, "strict": False}}
PIECES = [
    "{{topic}}",
    "{{ tone | upcase }}",
    "{{ input }}",
    "{{ input | json }}",
    "{{ input.topic }}",
    '{{ settings["acme.limits"] }}',
    '{{ settings["acme.limits"].refund | divided_by: topic }}',
    "{% if topic %}yes{% else %}no{% endif %}",
    "{{ topic | default: 'none' }}",
    "{% for each in topic %}{{ each }},{% endfor %}",
    "{% include 'other' %}",
    '{"a":{}}\r\n',
]
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.sampled_from([1.5, "", "é<b>\r\n", "{{tone}}"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["topic", "tone", "input", "settings"]), inner)
    ),
    max_leaves=4,
)


def live(template):
    answer = {"agentId": "bot", "version": "1", "instructions": template, "settings": SETTINGS}
    return msgspec.convert(answer | {"parameters": PARAMETERS}, Live)


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=2).map("".join), values)
def test_the_client_renders_what_the_server_replays(template, value):
    for case in (value, {"topic": value}):
        try:
            expected = templating.render(template, PARAMETERS, SETTINGS, case)
        except templating.TemplateError:
            with pytest.raises(RenderError):
                live(template).render(case)
        else:
            assert live(template).render(case) == expected


def test_only_variables_are_replaced_and_values_go_in_literally():
    rendered = live('Return {"a":{}} for {{topic}}, {{tone}}').render({"topic": r"C:\users\new {{x}}"})
    assert rendered == r'Return {"a":{}} for C:\users\new {{x}}, calm'


def test_a_missing_variable_is_named():
    with pytest.raises(RenderError, match="topic"):
        live("About {{topic}}").render({})
