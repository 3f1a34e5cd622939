"""Categories, gaps, ids, times and wide tables."""

from datetime import date, datetime, timedelta

import numpy as np
import pyarrow
import pytest

from sqlmine import GuardError, InputError, find_clusters
from tests.clustering.data import LECTURE, blobs, column, error_of, labels, labels_from_sql, same_groups, table
from tests.helpers import public, rows_of, store

ODD = 'it\'s "odd" \\ ${x} 100%'


def test_every_kind_of_column_is_fitted_and_scored_alike(db):
    truth = np.arange(60) // 40
    mixed = {
        "id": np.arange(60),
        "size": [None if i == 3 else float("nan") if i == 4 else 10.0 + 90 * t + i % 3 for i, t in enumerate(truth)],
        "kind": [None if i == 5 else ODD if t else "plain" for i, t in enumerate(truth)],
        "member": [bool(t) for t in truth],
        "joined": [date(2020, 1, 1) + timedelta(days=1000 * int(t)) for t in truth],
        "seen": [datetime(2024, 5, 1 + int(t), 12) for t in truth],
    }
    found = find_clusters(db, store(db, "mixed", mixed), k=2)
    first, second = rows_of(found)
    assert list(first) == ["cluster", "size", "sse", "size_centre", "kind", "member", "joined", "seen"]
    assert first["size_centre"] == pytest.approx(np.mean([10 + i % 3 for i in range(40) if i not in (3, 4)]))
    assert (second["size"], second["kind"], second["member"]) == (20, ODD, "true")
    assert (second["joined"], second["seen"].replace(tzinfo=None)) == (date(2022, 9, 27), datetime(2024, 5, 2, 12))
    assert labels(db, "mixed", found).tolist() == labels_from_sql(db, "mixed", found).tolist() == (truth + 1).tolist()


def test_a_missing_value_is_left_out_of_the_distance(duck):
    points, truth = blobs([80, 50, 30], width=4, apart=20)
    points[np.arange(0, 160, 3), np.arange(54) % 4] = np.nan
    source = table(points, id=np.arange(160))
    found = find_clusters(duck, source, k=3, scale=False)
    assert same_groups(labels(duck, source, found), truth)
    assert found.quality.sse == pytest.approx(error_of(points, truth))
    assert column(found, "x2") == pytest.approx([np.nanmean(points[truth == t, 2]) for t in range(3)])


def test_a_centre_is_null_where_its_rows_have_no_value(duck):
    found = find_clusters(duck, table([[0, 1], [0.1, 2], [0.2, 3], [90, np.nan], [91, np.nan]]), k=2, scale=False)
    assert column(found, "x1").tolist() == [2, None]


def test_penguins_keep_their_rows_with_gaps(duck):
    found = find_clusters(duck, public("penguins.csv"), k=3, ignore="sex,island")
    assert column(found, "size").sum() == 344
    assert column(found, "species").tolist() == ["Adelie", "Gentoo", "Chinstrap"]
    assert "high flipper_length_mm (217 against 201)" in found.profiles[1].description


def test_ids_are_left_out_but_not_a_measurement_without_repeats(duck, said):
    points = blobs([50, 50])[0]
    grams = np.random.default_rng(0).choice(100_000, 100, replace=False)
    source = table(points, n=np.arange(100), email=[f"{i}@example.org" for i in range(100)], grams=grams)
    assert find_clusters(duck, source, k=2).columns == ["cluster", "size", "sse", "x0", "x1", "grams"]
    assert '"n" is a running number' in said.text
    assert '"email" has a different value' in said.text
    assert find_clusters(duck, source, k=2, features="n,x0").columns[3:] == ["n", "x0"]


def test_names_in_a_tiny_table_are_ids(duck):
    assert find_clusters(duck, pyarrow.table(LECTURE), k=2).columns == ["cluster", "size", "sse", "x", "y"]


def test_codes_can_be_categories(duck):
    found = find_clusters(duck, pyarrow.table({"shop": [1, 1, 1, 2, 2, 900]}), k=3, categories="shop")
    assert column(found, "shop").tolist() == ["1", "2", "900"]


def test_constant_and_empty_columns_change_nothing(duck):
    points = blobs([30, 20])[0]
    padded = table(points, same=np.full(50, 7.0), none=pyarrow.nulls(50, pyarrow.float64()))
    found = find_clusters(duck, padded, k=2)
    assert column(found, "sse") == pytest.approx(column(find_clusters(duck, table(points), k=2), "sse"))
    assert (column(found, "same").tolist(), column(found, "none").tolist()) == ([7, 7], [None, None])


def test_more_columns_than_a_query_spells_out(db):
    points, truth = blobs([14, 10], width=310, apart=2)
    points[0, 5] = np.nan
    found = find_clusters(db, store(db, "wide", table(points, id=np.arange(24))), k=2, scale=False, ignore="id")
    assert found.quality.sse == pytest.approx(error_of(points, truth))
    assert column(found, "x5") == pytest.approx([np.nanmean(points[truth == t, 5]) for t in range(2)])
    assert labels(db, "wide", found).tolist() == labels_from_sql(db, "wide", found).tolist() == (truth + 1).tolist()


def test_a_wide_table_that_is_sampled(duck):
    points, truth = blobs([5000, 2500, 2], width=320, apart=1)
    points[-2:] *= 40
    source = table(points, kind=["a"] * len(points))
    found = find_clusters(duck, source, k=3, scale=False)
    assert found.quality.sse == pytest.approx(error_of(points, truth))


def test_a_hundred_samples_by_five_thousand_genes(duck):
    points, truth = blobs([50, 30, 20], width=5000, apart=0.3)
    found = find_clusters(duck, table(points), k=3)
    assert column(found, "x4999") == pytest.approx([points[truth == t, 4999].mean() for t in range(3)])


def test_details_and_long_form_results(duck):
    source = pyarrow.table({"x": [0.0, 2, 1, 10, 12], "kind": list("aaabb")})
    found = find_clusters(duck, source, k=2, scale=False, details=True)
    assert rows_of(found)[1] == pytest.approx(
        {"cluster": 2, "size": 2, "sse": 2, "spread": 1, "nearest": 1, "gap": 102**0.5, "x": 11, "kind": "b"}
        | {"description": "kind mostly b (100% against 40%); high x (11.0 against 5.0)"}
    )
    long = find_clusters(duck, source, k=2, long=True)
    assert [(r["feature"], r["centre"]) for r in rows_of(long)[:3]] == [
        ("kind=a", 1),
        ("kind=b", 0),
        ("x", pytest.approx(1)),
    ]


def test_an_empty_source_gives_columns_and_replaces_nothing(db, tmp_path):
    found = find_clusters(db, store(db, "lecture_points", LECTURE), k=2, features="x,y", where="x > 99")
    assert (len(found), found.columns) == (0, ["cluster", "size", "sse", "x", "y"])
    with pytest.raises(GuardError):
        found.write(tmp_path / "model.json")


def test_numbers_too_large_to_square(duck):
    with pytest.raises(InputError, match='"x0" holds numbers beyond'):
        find_clusters(duck, table([[1.0], [2.0], [1e200]]), k=2)
