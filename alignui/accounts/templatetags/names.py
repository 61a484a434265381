from typing import Any

from django import template

from alignui.accounts.names import display_names

register = template.Library()


@register.simple_tag(takes_context=True)
def name_of(context: template.Context, user_id: int) -> str:
    """A person's name. All the names of a page cost one query."""
    whole_page: dict[Any, Any] = context.render_context.dicts[0]
    if display_names not in whole_page:
        whole_page[display_names] = display_names()
    return whole_page[display_names].get(user_id, "")
