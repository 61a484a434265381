"""Install outside the checkout, from a wheel and from a git URL, and see that `align` and `serve` work."""

import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests

ROOT = Path(__file__).resolve().parent.parent
ARTICLE = ROOT / "fixtures" / "samples" / "te-kn" / "1-monsoon"
PASSWORD = "a long test password"


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def check_align(alignui, folder):
    tsv = run(alignui, "align", f"{ARTICLE}.te", f"{ARTICLE}.kn", "--langs", "te", "kn", cwd=folder)
    assert "తొలకరి వానలు\tಮುಂಗಾರಿನ ಮೊದಲ ಮಳೆ" in tsv, tsv


def check_serve(alignui, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    command = [alignui, "serve", "--port", port, "--data", tempfile.mkdtemp(dir=folder), "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            link = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+/\S{20,}", line)))
            browser = requests.Session()
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(link).text)[1]
            form = {"csrfmiddlewaretoken": token, "username": "owner", "password1": PASSWORD, "password2": PASSWORD}
            browser.post(link, form)
            deadline = time.monotonic() + 120  # a job installs the samples
            while "Telugu – Kannada" not in (home := browser.get(f"http://127.0.0.1:{port}/").text):
                assert time.monotonic() < deadline, home
                time.sleep(1)
            assert "A guide for linguists" in browser.get(f"http://127.0.0.1:{port}/help/").text
            for asset in re.findall(r'(?:src|href)="(/static/[^"]+)"', home):
                browser.get(f"http://127.0.0.1:{port}{asset}").raise_for_status()
        finally:
            server.terminate()


with tempfile.TemporaryDirectory() as folder:
    scripts = Path(folder) / "venv" / "bin"
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run(scripts / "pip", "wheel", "--quiet", "--no-deps", ROOT, cwd=folder)
    for source in (next(Path(folder).glob("alignui-*.whl")), f"git+{ROOT.as_uri()}"):
        run(scripts / "pip", "install", "--quiet", source, cwd=folder)
        check_align(scripts / "alignui", folder)
        check_serve(scripts / "alignui", folder)
        run(scripts / "pip", "uninstall", "--quiet", "--yes", "alignui", cwd=folder)
        print(f"Installed from {source}: align and serve work.")
