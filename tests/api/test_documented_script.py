import os
import re
import subprocess
import sys

from benchmarks.harness import ROOT
from benchmarks.server import Server


def test_the_script_that_help_links_to_goes_from_upload_to_gold(tmp_path):
    article = ROOT / "fixtures" / "samples" / "te-kn" / "1-monsoon"
    with Server(tmp_path) as server:
        visitor = server.sign_in()
        page = visitor.post("/api/tokens/", data={"name": "docs"}).text
        script = tmp_path / "script.py"
        script.write_bytes(visitor.get(re.search(r'href="([^"]+\.py)"', visitor.get("/help/api/").text)[1]).content)
        # -S leaves out every installed package.
        command = [sys.executable, "-S", script, server.url, "te", "kn", f"{article}.te", f"{article}.kn"]
        environment = os.environ | {"ALIGNUI_TOKEN": re.search(r"alignui_[\w-]{40,}", page)[0]}
        tsv = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=300).stdout
    assert "రైతులు తెల్లవారుజామునే పొలాలకు బయలుదేరారు.\tರೈತರು ಮುಂಜಾನೆಯೇ ಹೊಲಗಳಿಗೆ ಹೊರಟರು." in tsv.decode().split("\n")
