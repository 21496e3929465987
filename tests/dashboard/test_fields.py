"""Fields that save themselves, tried on an item's details."""

from dataclasses import replace

import pytest

from core.casework import cases
from core.casework.cases import items
from tests.casework.material import questioned_item
from tests.dashboard.app import open_page, open_tab, shown_text
from tests.dashboard.widgets import keyed


@pytest.fixture
def item(workspace):
    return questioned_item(workspace)


def details_tab(app):
    return open_tab(app, "examine-tab-1", "Details")


def enter(app, name, text):
    keyed(app.text_input, name).set_value(text)
    return details_tab(app)


def answer(app, label):
    next(button for button in app.button if button.label == label).click()
    return details_tab(app)


def stored(workspace, item):
    return items.get_item(workspace, item.id).parts[0].details


def state_elsewhere(workspace, item, **details):
    seen = items.get_item(workspace, item.id)
    part = replace(seen.parts[0], details=replace(seen.parts[0].details, **details))
    items.amend_item(workspace, seen, items.with_part(seen, 0, part))


@pytest.fixture
def app(item):
    return details_tab(open_page("examine", case=item.case))


def test_what_was_typed_is_saved_before_a_button_acts(workspace, item, app):
    keyed(app.text_input, "device").set_value(" Pad 7 ")
    app.button(key="flip").click()
    details_tab(app)
    assert stored(workspace, item).device == "Pad 7"
    assert items.get_item(workspace, item.id).parts[0].sample != item.parts[0].sample


def test_a_date_is_read_in_any_spelling_and_can_be_cleared(workspace, item, app):
    enter(app, "date", "31 March 2024")
    assert keyed(app.text_input, "date").value == stored(workspace, item).date == "2024-03-31"
    enter(app, "date", "2099-01-01")
    assert "lies in the future" in shown_text(app)
    assert keyed(app.text_input, "date").value == "2024-03-31"
    enter(app, "date", "")
    assert stored(workspace, item).date == ""
    assert "Not saved" not in shown_text(app)


def test_two_people_editing_different_fields_keep_both(workspace, item, app):
    state_elsewhere(workspace, item, session="Theirs")
    enter(app, "device", "Mine")
    details = stored(workspace, item)
    assert (details.session, details.device) == ("Theirs", "Mine")
    assert keyed(app.text_input, "session").value == "Theirs"


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Mine"), ("Keep theirs", "Theirs")])
def test_a_clash_overwrites_nothing_until_it_is_settled(workspace, item, app, choice, kept):
    state_elsewhere(workspace, item, device="Theirs")
    enter(app, "device", "Mine")
    assert [text.value for text in app.text] == ["Mine", "Theirs"]
    assert "Keep both texts" not in [button.label for button in app.button]
    assert stored(workspace, item).device == "Theirs"
    answer(app, choice)
    assert keyed(app.text_input, "device").value == stored(workspace, item).device == kept
    assert not app.text


def test_text_for_a_case_that_was_closed_meanwhile_waits(workspace, item, app):
    cases.set_closed(workspace, item.case, closed=True)
    enter(app, "device", "Mine")
    assert "is closed" in shown_text(app)
    cases.set_closed(workspace, item.case, closed=False)
    answer(app, "Try again")
    assert stored(workspace, item).device == "Mine"
