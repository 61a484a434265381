"""From two files to a gold TSV, through the API. Needs `pip install requests`.

ALIGNUI_TOKEN=... python upload_to_gold.py http://127.0.0.1:8000 te kn story.te.txt story.kn.txt > gold.tsv
"""

import os
import sys
import time
from pathlib import Path

import requests

address, source_lang, target_lang, *paths = sys.argv[1:]


def call(method, path, **options):
    headers = {"Authorization": f"Bearer {os.environ['ALIGNUI_TOKEN']}"}
    response = requests.request(method, f"{address}/api/{path}", headers=headers, timeout=120, **options)
    if not response.ok:
        sys.exit(response.json()["detail"])
    return response


languages = {"source_lang": source_lang, "target_lang": target_lang}
corpus = call("POST", "corpora/", json={"name": "From a script", **languages}).json()["id"]

files = [("files", (Path(path).name, Path(path).read_bytes())) for path in paths]
job = call("POST", f"corpora/{corpus}/files/", files=files).json()["id"]
while any(each["active"] for each in call("GET", f"corpora/{corpus}/jobs/").json()["results"]):
    time.sleep(0.5)
added = call("GET", f"jobs/{job}/").json()
if added["state"] != "done":
    sys.exit(added["message"])
for problem in added["result"]["problems"]:
    print(problem, file=sys.stderr)

# Accept the sure links in bulk. The rest wait in the editor for a person.
for document in added["result"]["documents"]:
    layer = call("GET", f"documents/{document}/").json()["gold_layer"]
    call("POST", f"layers/{layer}/operations/", json={"kind": "accept_sure", "confidence": 0.9})

sys.stdout.buffer.write(call("GET", f"corpora/{corpus}/export/", params={"format": "tsv"}).content)
