from dashboard.state import Place

HERE = Place(demo=True, case=3, item=5, examination=8, writer="W1")


def test_a_place_survives_its_address():
    assert Place.parse(HERE.query()) == HERE
    assert Place().query() == {}


def test_a_damaged_address_names_nothing():
    assert (
        Place.parse({"case": "-1", "item": "9" * 30, "examination": "x", "demo": "no"}) == Place()
    )


def test_moving_leaves_behind_what_belonged_to_the_old_place():
    assert HERE.changed(demo=False) == Place()
    assert HERE.changed(case=4) == Place(demo=True, case=4, writer="W1")
    assert HERE.changed(item=6) == Place(demo=True, case=3, item=6, writer="W1")
    assert HERE.changed(case=3) == HERE
