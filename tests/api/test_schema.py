import json
import re
import subprocess
import sys

from django.core.management import call_command
from playwright.sync_api import expect

from alignui.api.tokens import make_token
from alignui.editor.parsing import public_edits


def test_the_schema_is_valid_and_has_every_operation_of_the_editor(tmp_path):
    path = tmp_path / "schema.json"
    call_command("spectacular", "--validate", "--fail-on-warn", "--format", "openapi-json", "--file", path)
    schemas = json.loads(path.read_text())["components"]["schemas"]
    assert schemas["EditRequest"]["discriminator"]["mapping"].keys() == public_edits().keys()


def test_every_address_says_which_methods_it_takes(api):
    for path, methods in api.get("/api/schema/").json()["paths"].items():
        answer = api.options(re.sub(r"\{\w+\}", "1", path))
        assert answer.status_code == 200, path
        assert set(map(str.upper, methods)) <= set(answer["Allow"].split(", "))


def test_generated_requests_meet_no_server_error(live_server, transactional_db, owner, layer, tmp_path):
    ids = {"corpus_id": layer.document.corpus_id, "document_id": layer.document_id, "layer_id": layer.pk}
    ids["run_id"] = layer.started_from_id
    parameters = "".join(f'"path.{name}" = {value}\n' for name, value in ids.items())
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{parameters}")
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{live_server.url}/api/schema/"),
        *("--header", f"Authorization: Bearer {make_token(owner, 'generated')}"),
        *("--checks", "not_a_server_error,response_schema_conformance", "--phases", "fuzzing"),
        *("--exclude-method", "DELETE", "--max-examples", "8", "--seed", "1", "--suppress-health-check", "all"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "passed" in run.stdout


def test_a_call_can_be_tried_from_the_reference_page(page, corpus):
    page.goto("/api/")
    call = page.locator("#operations-Corpora-getCorpora")
    call.locator(".opblock-summary-control").click()
    call.get_by_role("button", name="Try it out").click()
    call.get_by_role("button", name="Execute").click()
    assert "Magazine" in call.locator(".live-responses-table").inner_text()


def test_the_reference_follows_the_dark_theme(page_of, owner):
    page = page_of(owner, color_scheme="dark")
    page.goto("/api/")
    heading = page.locator(".opblock-tag").first
    expect(heading).to_have_css("color", "rgb(228, 230, 230)")
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    expect(heading).not_to_have_css("color", "rgb(228, 230, 230)")
