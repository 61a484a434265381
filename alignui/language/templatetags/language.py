from django import template

from aligners.morphology.labels import PARTS_OF_SPEECH, describe

register = template.Library()
register.filter("described", describe)
register.filter("part_of_speech", lambda pos: PARTS_OF_SPEECH.get(pos, ""))
