from playwright.sync_api import expect

from alignui.language import morphology
from alignui.runs.jobs.running import run_waiting


def count_of(kind):
    return f"(CSS.highlights.get('{kind}')?.size ?? 0)"


def test_one_key_shows_a_draft_that_follows_the_focus(page, layer, pairs):
    page.goto(f"{layer.get_absolute_url()}?at=0")
    page.wait_for_selector("body[data-ready]")
    page.keyboard.press("d")
    draft = page.locator("#section-draft")
    expect(draft).to_contain_text("Learning from the accepted links")
    run_waiting()
    expect(draft).to_contain_text(pairs[0][1])
    expect(draft).to_contain_text("Machine draft")
    page.keyboard.press("j")
    expect(draft).to_contain_text(pairs[1][1])
    page.keyboard.press("d")
    expect(draft).to_be_empty()


def test_a_word_is_looked_up_and_corrected_and_so_is_a_name(page, corpus, layer, trained):
    page.goto(f"{layer.get_absolute_url()}?at=0")
    page.wait_for_selector("body[data-ready]")
    page.wait_for_function(f"() => {count_of('place')} > 0 && {count_of('organisation')} == 0")
    page.keyboard.press("i")
    page.keyboard.press("i")
    card = page.locator("#section-word")
    expect(card).to_contain_text("locative")
    card.get_by_label("హైదరాబాద్").select_option("organisation")
    page.wait_for_function(f"() => {count_of('organisation')} > 0")

    page.locator("#rows .words").first.dblclick(position={"x": 8, "y": 10})
    expect(card).to_contain_text("ರಾಮನು")
    card.get_by_text("Correct the analysis").click()
    card.get_by_label("Dictionary form").fill("రామ")
    card.get_by_role("button", name="Save for the whole corpus").click()
    expect(card).to_contain_text("Corrected")
    assert morphology.analyse(corpus, "te", "రాముడు")[0].analysis.lemma == "రామ"


def test_restating_a_link_keeps_its_names_without_asking_again(page, layer, trained):
    asked = []
    page.on("request", lambda request: "/names/" in request.url and asked.append(request.url))
    page.goto(f"{layer.get_absolute_url()}?at=0")
    page.wait_for_function(f"() => {count_of('place')} > 0")
    page.wait_for_load_state("networkidle")
    before = len(asked)
    with page.expect_response("**/changes/"):
        page.keyboard.press("u")
    page.wait_for_timeout(1000)
    assert page.evaluate("[...CSS.highlights.get('place')].every((range) => range.startContainer.isConnected)")
    assert len(asked) == before
