from django import template

from alignui.teams import work

register = template.Library()


@register.simple_tag(takes_context=True)
def work_waiting(context: template.Context) -> int:
    """The documents that a person has in hand, and those that wait for their review."""
    return work.in_hand(context["user"]).count() + work.waiting_for_review(context["user"]).count()
