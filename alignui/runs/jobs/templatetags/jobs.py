from typing import Any

from django import template

from alignui.runs.jobs.panel import panel

register = template.Library()


@register.inclusion_tag("jobs/panel.html", takes_context=True)
def job_panel(context: template.Context) -> dict[str, Any]:
    return panel(context["user"], context.get("corpus"), refresh=bool(context.get("refresh")))
