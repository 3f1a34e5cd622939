"""What the readers give, as plain Python values."""

import sqlmine


def table_of(db, source, **options):
    with sqlmine.Source(db, source, **options).open() as rows:
        read = rows.read({column.name: column for column in rows.columns})
        found = rows.run.engine.fetch(f"SELECT * FROM {read.sql} AS source")
    return {column.name: [row[place] for row in found] for place, column in enumerate(read.columns)}


def baskets_of(db, source, **options):
    """Every basket as a sorted list of items, the empty ones too."""
    with sqlmine.Baskets(db, source, **options).open() as lines:
        found = lines.run.engine.fetch(f"SELECT * FROM {lines.sql} AS lines")
        lines.say_what_was_read(len({row[-1] for row in found}), len(found), len(found) - len(set(found)))
    baskets = {}
    for *key, item in found:
        baskets.setdefault(tuple(key), set()).add(item)
    return sorted([[]] * (lines.baskets - len(baskets)) + [sorted(items) for items in baskets.values()])
