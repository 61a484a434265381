"""How other apps hear of edits."""

from django.dispatch import Signal

# Sent inside the operation's transaction, with `layer`, `operation` and `change`: for what must stay in step with it.
writing = Signal()

# Sent once the operation is stored, with the same arguments. The person is waiting, so receivers must be quick.
applied = Signal()
