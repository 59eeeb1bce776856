# SPDX-License-Identifier: GPL-3.0-or-later
"""Data as scripts really hold it. The counts rise by 2 in each unit of time."""

import numpy as np
import pandas as pd
import pytest

import holling

TIMES = np.array([0, 1, 3, 7, 8])
COUNTS = 10 + 2 * TIMES
FRAME = pd.DataFrame({"year": 1990 + TIMES, "n": COUNTS})

TABLES = {
    "numbered columns": pd.DataFrame(np.c_[TIMES + 1, COUNTS]),
    "years as the index": pd.DataFrame({"m": COUNTS, "n": COUNTS}, index=1990 + TIMES),
    "a series": pd.Series(COUNTS, index=TIMES),
    "an index that is a column too": FRAME.set_index("year", drop=False),
    "filtered rows": pd.DataFrame({"x": TIMES, "n": COUNTS}, index=[2, 30, 31, 50, 90]),
    "durations": pd.DataFrame({"time": pd.to_timedelta(6 * TIMES, unit="h") * 4, "n": COUNTS}),
    "NumPy's durations": {"time": (24 * TIMES).astype("m8[h]"), "n": COUNTS},
    "a name like a comment": {"#n": COUNTS, "time": TIMES},
}


def assert_whole(table, **options):
    columns = holling.stats(table, **options)["columns"]
    assert {(each["n"], round(each["trend"], 9)) for each in columns.values()} == {(5, 2)}
    return list(columns)


@pytest.mark.parametrize("kind", TABLES)
def test_every_row_is_read_at_its_time(kind):
    assert_whole(TABLES[kind])


def test_columns_keep_their_names():
    assert assert_whole(TABLES["a name like a comment"]) == ["#n"]
    assert assert_whole(FRAME, columns=FRAME.columns[1:]) == ["n"]


def test_rows_are_chosen_by_a_logical_column():
    both = pd.concat([FRAME.assign(is_wet=True), FRAME.assign(is_wet=False, n=1)])
    assert_whole(both, where={"is_wet": True}, columns="n")


def test_series_are_not_paired_out_of_order():
    with pytest.raises(ValueError, match="differ in their index"):
        holling.stats({"year": FRAME["year"], "n": FRAME["n"][::-1]})


def test_inputs_need_no_names():
    def drive(rates):
        return holling.run("logistic", input={"r": rates}, until=8)["population"].tolist()

    rates = COUNTS / 100
    expected = drive({"time": TIMES, "r": rates})
    assert drive(pd.DataFrame(np.c_[TIMES, rates])) == expected
    assert drive(pd.Series(rates, index=TIMES)) == expected


def test_a_sweep_takes_a_column_of_a_frame():
    points = pd.DataFrame({"r": [0.5, 0.25]}, index=["fast", "slow"])
    for design in {"points": points}, {"vary": {"r": points["r"]}}:
        runs = holling.sweep("logistic", steps=1, jobs=1, plot=False, **design)
        assert runs["r"].tolist() == [0.5, 0.25]
