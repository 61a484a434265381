#!/usr/bin/env python
"""Django's commands, on the same data folder as `alignui serve`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "alignui.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("ALIGNUI_DEBUG", "1")
    execute_from_command_line(sys.argv)
