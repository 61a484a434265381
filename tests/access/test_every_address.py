"""Everybody tries every method on every address. walking.py says how to write a rule."""

from django.test import Client

from tests.access.walking import LEVELS, METHODS, RULES, ask, routes


def test_every_address_has_a_rule_and_every_rule_an_address():
    assert {route.name for route in routes()} == set(RULES)
    assert all(any(rule.get(method) in LEVELS for method in METHODS) for rule in RULES.values())


def may(level, needed):
    """An administrator looks after accounts, and is an outsider to other people's corpora."""
    if level == "administrator" and needed != "administrator":
        level = "outsider"
    return LEVELS.index(level) >= LEVELS.index(needed)


def fault(route, method, level, answer):
    least = min((route.rule[each] for each in METHODS if each in route.rule), key=LEVELS.index)
    if answer.status >= 500:
        return "it failed"
    if not may(level, route.rule.get(method, least)):
        sent_away = route.rule.get("sends_away") and answer.status == 302 and not answer.written
        if not (answer.refused or sent_away):
            return "they were let in"
    elif method in route.rule and answer.refused and (method == "get" or answer.status != 404):
        return "they were refused"
    if answer.written and (answer.refused or method == "get" or method not in route.rule):
        return f"it changed {', '.join(answer.written)}"
    return None


def test_each_person_can_do_what_their_role_allows_and_no_more(cast, scene):
    faults = []
    for route in (route for route in routes() if route.rule):
        for level, client in cast.items():
            client.raise_request_exception = False
            for method in METHODS:
                answer = ask(client, method, route.url(scene))
                if found := fault(route, method, level, answer):
                    faults.append(f"{method.upper()} {route.name} as {level}: {found} ({answer.status})")
    assert not faults, "\n".join(faults)


def test_nothing_is_changed_without_the_csrf_token(cast, scene):
    for level in ("owner", "administrator"):
        forged = Client(enforce_csrf_checks=True)
        forged.cookies = cast[level].cookies
        for route in routes():
            for method in set(METHODS[1:]) & set(route.rule):
                answer = ask(forged, method, route.url(scene))
                assert (answer.status in (401, 403), answer.written) == (True, set()), route.name


def test_a_deleted_corpus_is_closed_to_everybody(cast, scene, corpus):
    type(corpus).objects.update(deleted_at=corpus.created_at)
    for route in routes():
        if "get" in route.rule and {"corpus_id", "document_id", "layer_id"} & set(route.arguments):
            assert ask(cast["owner"], "get", route.url(scene)).status == 404, route.name
