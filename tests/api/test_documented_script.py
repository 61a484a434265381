import os
import re
import subprocess
import sys

from benchmarks.harness import ROOT
from benchmarks.server import Server


def test_the_script_in_the_docs_goes_from_upload_to_gold(tmp_path):
    article = ROOT / "fixtures" / "samples" / "te-kn" / "1-monsoon"
    with Server(tmp_path) as server:
        page = server.sign_in().post("/api/tokens/", data={"name": "docs"}).text
        script = ROOT / "docs" / "examples" / "upload_to_gold.py"
        command = [sys.executable, script, server.url, "te", "kn", f"{article}.te", f"{article}.kn"]
        environment = os.environ | {"ALIGNUI_TOKEN": re.search(r"alignui_[\w-]{40,}", page)[0]}
        tsv = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=300).stdout
    assert "రైతులు తెల్లవారుజామునే పొలాలకు బయలుదేరారు.\tರೈತರು ಮುಂಜಾನೆಯೇ ಹೊಲಗಳಿಗೆ ಹೊರಟರು." in tsv.decode().split("\n")
