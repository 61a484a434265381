import subprocess
import sys

import pytest

import aligners
from aligners.errors import InputError

TELUGU = "రాముడు 1947లో లండన్ వెళ్ళాడు. అక్కడ అతను చాలా సంవత్సరాలు విశ్వవిద్యాలయంలో చదువుకున్నాడు."
KANNADA = ["ರಾಮನು 1947ರಲ್ಲಿ ಲಂಡನ್‌ಗೆ ಹೋದನು.", "ಅಲ್ಲಿ ಅವನು ಹಲವು ವರ್ಷ ವಿಶ್ವವಿದ್ಯಾಲಯದಲ್ಲಿ ಓದಿದನು."]


def test_a_text_a_list_or_a_file(tmp_path):
    (tmp_path / "story.te").write_text(TELUGU, "utf-8")
    for source in (TELUGU, tmp_path / "story.te"):
        pairs = aligners.align(source, KANNADA, langs=("te", "kn"))
        assert [pair.bead for pair in pairs] == [((0,), (0,)), ((1,), (1,))]
        assert " ".join(pair.source_text for pair in pairs) == TELUGU
        assert [pair.target_text for pair in pairs] == KANNADA


def test_a_list_keeps_its_numbers_when_some_entries_are_blank():
    pairs = aligners.align(TELUGU, ["", *KANNADA], ("te", "kn"), method="bootstrap", dictionary={"అతను": "ಅವನು"})
    assert pairs[-1].bead == ((1,), (2,))


@pytest.mark.parametrize(
    ("source", "langs", "cause"),
    [
        (" ", ("te", "kn"), "source is empty"),
        (b"abc", ("te", "kn"), "not text"),
        ("a", ("te", "xx"), "xx"),
        ("a", "te", "two"),
    ],
)
def test_bad_input_is_named(source, langs, cause):
    with pytest.raises(InputError, match=cause):
        aligners.align(source, KANNADA, langs)


def test_importing_the_package_loads_nothing_heavy():
    assert subprocess.call([sys.executable, "-c", "import aligners, sys; sys.exit('numpy' in sys.modules)"]) == 0
