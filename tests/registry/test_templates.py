import pytest

from registry.templating import TemplateError, check, render


def test_only_the_variable_is_replaced_beside_json():
    assert render('Return {"a":{}} for {{topic}}', [], {}, {"topic": "tea"}) == 'Return {"a":{}} for tea'


def test_a_variable_that_the_case_lacks_is_an_error_that_names_it():
    with pytest.raises(TemplateError, match="topic"):
        render("About {{ topic }}", [], {}, {"subject": "tea"})


@pytest.mark.parametrize("value", ["C:\\users\\new", "{{x}} {% if %}", "<b>&", "a\r\nb"])
def test_a_value_is_inserted_literally(value):
    assert render("{{ v }}", [], {}, {"v": value}) == value


def test_defaults_settings_and_the_whole_input_are_variables():
    source = '{{ tone }} {{ settings["a.b"].k }} {{ input }}{% if absent %}!{% endif %}{{ absent | default: "." }}'
    parameters = [{"name": "tone", "default": "calm"}]
    assert render(source, parameters, {"a.b": {"k": 3}}, {"on": True}) == 'calm 3 {"on":true}.'


def test_a_template_that_does_not_parse_is_refused():
    with pytest.raises(TemplateError, match="Liquid"):
        check("{% if %}")


@pytest.mark.parametrize(
    "source",
    [
        "{% for a in (1..1000) %}{% for b in (1..1000) %}{% endfor %}{% endfor %}",
        "{{ (1..2000000000) | join: '' }}",
        "{% if (1..2000000000) contains 'x' %}{% endif %}",
        "{{ 'aaaaaaaaaa'" + " | replace: 'a', 'aaaaaaaaaa'" * 12 + " }}",
        "{% assign s = 'ab' %}{% for n in (1..60) %}{% assign s = s | append: s %}{% endfor %}",
        "{% assign n = 9 %}{% for i in (1..60) %}{% assign n = n | times: n %}{% endfor %}",
        "{% include 'other' %}",
    ],
)
def test_a_template_that_asks_for_too_much_is_stopped(source):
    with pytest.raises(TemplateError):
        render(source, [], {}, {})
