import pytest
from django.template import Context, Template

from alignui.accounts.names import display_names
from tests.conftest import person


@pytest.mark.parametrize("other", ["Asha Rao", "asha  rao", "Asha\u200c Rao"])
def test_people_of_one_name_are_told_apart(db, other):
    people = person("asha", first_name="Asha Rao"), person("arao", first_name=other), person("ravi", first_name="Ravi")
    assert [display_names()[each.pk] for each in people] == ["Asha Rao (asha)", f"{other} (arao)", "Ravi"]


def test_a_name_cannot_pass_for_someone_elses_user_name(db):
    people = person("ravi"), person("kumar", first_name="ravi")
    assert [display_names()[each.pk] for each in people] == ["ravi", "ravi (kumar)"]


def test_a_page_asks_for_the_names_once(db, django_assert_num_queries):
    ids = [person(name, first_name="<b>").pk for name in "ab"]
    page = Template("{% load names %}{% for id in ids %}{% name_of id %};{% endfor %}")
    with django_assert_num_queries(1):
        assert page.render(Context({"ids": ids})) == "&lt;b&gt; (a);&lt;b&gt; (b);"
