from pathlib import Path

from core.casework.gallery import preparation
from core.evidence import parameter_table
from core.matching.signature import parameters
from core.parameters import declared_in
from tests.casework.material import enrolled


def test_the_manual_lists_the_parameters_as_they_are():
    page = Path(__file__).parents[2] / "docs" / "parameters.md"
    assert page.read_text("utf-8") == parameter_table.manual_page()


def test_every_number_in_a_module_of_parameters_is_described():
    for module in parameter_table.modules():
        numbers = {name for name, value in vars(module).items() if isinstance(value, int | float)}
        assert numbers <= declared_in(module).keys()
        assert all(all(vars(about).values()) for _, about in declared_in(module).values())


def test_a_changed_parameter_brings_a_new_model_of_its_own_kind(either_workspace, monkeypatch):
    enrolled(either_workspace)
    before = preparation.ready(either_workspace, "signature").model.id
    text = parameter_table.fingerprint("text")
    with monkeypatch.context() as changed:
        changed.setattr(parameters, "MOST_REFERENCES", 39)
        parameter_table.fingerprint.cache_clear()
        either_workspace.cache.forget_galleries("signature")
        after = preparation.ready(either_workspace, "signature").model.id
        assert parameter_table.fingerprint("text") == text
    parameter_table.fingerprint.cache_clear()
    assert after != before
