import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from core.evaluation.splits import held_out_folds


def table(writers, sessions=None, documents=None, simulations=()):
    """One character a sample; a space leaves it unstated. Ids count from 10."""
    columns = {
        name: [letter.strip() for letter in letters or " " * len(writers)]
        for name, letters in {"writer": writers, "session": sessions, "document": documents}.items()
    }
    rows = pd.DataFrame(columns, index=range(10, 10 + len(writers)))
    return rows.assign(simulation=rows.index.isin(simulations))


def described(split):
    return split.by, [fold.tolist() for fold in split.folds]


def test_sessions_come_first_and_a_writer_with_one_stays_a_reference():
    split = held_out_folds(table("aaabbbcc", "11212233", "pqrstuvw"))
    assert described(split) == ("session", [[10, 11, 13], [12, 14, 15]])
    assert not split.one_session


def test_a_session_for_each_writer_is_still_one_session():
    split = held_out_folds(table("aaabb", "11122", "ppqrs"))
    assert described(split) == ("document", [[10, 11, 13], [12, 14]])
    assert split.one_session


def test_a_few_writers_with_sessions_do_not_speak_for_the_gallery():
    assert held_out_folds(table("aabbcc", "12    ")).by == "sample"


def test_simulations_and_lone_samples_are_never_held_out():
    assert described(held_out_folds(table("aaabb", simulations=[12, 14]))) == (
        "sample",
        [[10], [11]],
    )
    assert held_out_folds(table("ab")).folds == ()


@given(st.lists(st.tuples(*map(st.sampled_from, ("abc", " 12345", " pq"))), min_size=1))
def test_every_held_out_sample_keeps_references_that_it_shares_nothing_with(samples):
    rows = table(*zip(*samples, strict=True))
    rows["sample"] = rows.index
    split = held_out_folds(rows)
    for fold in split.folds:
        for _, held in rows.loc[fold].iterrows():
            references = rows.drop(fold).query("writer == @held.writer")
            assert len(references)
            assert held[split.by] not in set(references[split.by])
