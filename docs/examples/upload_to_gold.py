"""From two files to a gold TSV, through the API. Needs only Python.

ALIGNUI_TOKEN=... python upload_to_gold.py http://127.0.0.1:8000 te kn story.te.txt story.kn.txt > gold.tsv
"""

import json
import os
import sys
import time
import uuid
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

if len(sys.argv) < 5 or "ALIGNUI_TOKEN" not in os.environ:
    sys.exit(__doc__)
address, source_lang, target_lang, *paths = sys.argv[1:]


def send(path, body=None, content_type="application/json"):
    """With a body it is a POST, and without one a GET."""
    headers = {"Authorization": f"Bearer {os.environ['ALIGNUI_TOKEN']}", "Content-Type": content_type}
    try:
        return urlopen(Request(f"{address.rstrip('/')}/api/{path}", body, headers), timeout=120)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except URLError as error:
        sys.exit(f"{address} cannot be reached: {error.reason}")


def call(path, **fields):
    return json.load(send(path, json.dumps(fields).encode() if fields else None))


def upload(path, files):
    boundary, body = uuid.uuid4().hex, b""
    for file in files:
        name = file.name.replace('"', "%22")
        body += f'--{boundary}\r\nContent-Disposition: form-data; name="files"; filename="{name}"\r\n\r\n'.encode()
        body += file.read_bytes() + b"\r\n"
    return json.load(send(path, body + f"--{boundary}--\r\n".encode(), f"multipart/form-data; boundary={boundary}"))


corpus = call("corpora/", name="From a script", source_lang=source_lang, target_lang=target_lang)["id"]

job = upload(f"corpora/{corpus}/files/", map(Path, paths))["id"]
while any(each["active"] for each in call(f"corpora/{corpus}/jobs/")["results"]):
    time.sleep(0.5)
added = call(f"jobs/{job}/")
if added["state"] != "done":
    sys.exit(added["message"])
for problem in added["result"]["problems"]:
    print(problem, file=sys.stderr)

# Accept the sure links in bulk. The rest wait in the editor for a person.
for document in added["result"]["documents"]:
    layer = call(f"documents/{document}/")["gold_layer"]
    call(f"layers/{layer}/operations/", kind="accept_sure", confidence=0.9)

sys.stdout.buffer.write(send(f"corpora/{corpus}/export/?format=tsv").read())
