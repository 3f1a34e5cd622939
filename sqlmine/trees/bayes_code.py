"""Naive Bayes as a query, and as Python. Both add the same numbers in the same order."""

import pprint
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sqlmine.engine.constants import Columns, lookup, written_out
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run, Steps
from sqlmine.engine.script import Script
from sqlmine.engine.values import Column, Kind, Literal, Name, Sql
from sqlmine.results.models import Holds, Scored
from sqlmine.sources.features import category_text, feature_value
from sqlmine.sources.words import split_words
from sqlmine.trees import python_code
from sqlmine.trees.bayes_model import BayesModel, Term, scores_of
from sqlmine.trees.cases import case, search
from sqlmine.trees.comparing import as_trained

MOST_VALUES_IN_A_CASE = 50
FLOOR = -600.0  # of a log of odds: PostgreSQL fails where others would give 0

Lookup = Callable[[Columns], Sql]


def words_in(steps: Steps, rows: Sql, column: Column, keep: Sequence[Column | Sql]) -> Sql:
    """A row for each word of a text, or of a gathered document."""
    if column.kind is Kind.LIST:
        return steps.view("trees/bayes/listed_words", documents=rows, words=column, keep=keep)
    return split_words(steps, rows, column, keep)


def score_rows(model: BayesModel, run: Run, rows: Sql, kept: Sequence[Column], inputs: Mapping[str, Column]) -> Scored:
    keeps_order = run.dialect.has_row_order and not model.document
    scored = _query(model, run, partial(lookup, run, "scores"), rows, kept, inputs, keeps_order)
    return Scored(scored, [run.dialect.quote_name(Name(model.document.name))] if model.document else [])


def as_sql(model: BayesModel, dialect: Dialect) -> str:
    """A query on a table named `source`, which gives the model's inputs and its answers."""
    inputs = {feature.name: as_trained(feature) for feature in model.inputs()}
    script, tables = Script(dialect, "source"), partial(written_out, dialect)
    return script.query(_query(model, script, tables, Sql("source"), list(inputs.values()), inputs, False), [])


def _query(
    model: BayesModel,
    steps: Steps,
    make_table: Lookup,
    rows: Sql,
    kept: Sequence[Column | Sql],
    inputs: Mapping[str, Column],
    keeps_order: bool,
) -> Sql:
    dialect, classes = steps.dialect, range(len(model.weights))
    document = inputs[model.document.name] if model.document else None
    if (
        model.document
        and document
        and model.terms
        and inputs[name := model.terms[0].feature.name].kind is not Kind.LIST
    ):
        rows = steps.view("trees/bayes/documents", rows=rows, document=document, word=inputs[name], others=[])
        inputs = {name: replace(inputs[name], kind=Kind.LIST)}
        kept = [Sql(f"{_quoted(dialect, document)} AS {dialect.quote_name(Name(model.document.name))}")]
    scores: list[list[object]] = [[_number(dialect, score)] for score in scores_of(model.priors()).tolist()]
    places, joins = [], []
    for number, term in enumerate(model.terms):
        column, place, alias = inputs[term.feature.name], Sql(f"sqlmine_value_{number}"), Sql(f"scores_{number}")
        table = scores_of(term.likelihoods(model.smoothing))
        if term.means:
            value = feature_value(dialect, column, term.feature.holds)
            curves = ([_number(dialect, part) for part in curve] for curve in term.curves())
            added = [
                f"coalesce({top} - ({place} - {mean}) * ({place} - {mean}) / {wide}, 0)" for top, mean, wide in curves
            ]
        elif term.feature.holds is not Holds.WORDS and term.size <= MOST_VALUES_IN_A_CASE:
            value = _place(dialect, term, column)
            by_class = ([_number(dialect, score) for score in (*of, 0.0)] for of in table.T.tolist())
            added = [dialect.element_at(dialect.list_of(of), place).text for of in by_class]
        else:
            known = (Kind.TEXT, [name or "" for name in term.names()])
            relation = make_table({"known": known, **{f"s{k}": (Kind.FLOAT, table[:, k]) for k in classes}})
            if term.feature.holds is Holds.WORDS:
                value, relation = _word_scores(steps, rows, column, document, relation, classes)
                joins.append((alias, relation, Sql(f"{alias}.text_key"), place))
            else:
                value = Sql(f"coalesce({feature_value(dialect, column, term.feature.holds)}, '')")
                joins.append((alias, relation, dialect.exact_text(f"{alias}.known"), place))
            added = [f"coalesce({alias}.s{k}, 0)" for k in classes]
        places.append((place, value))
        for score, part in zip(scores, added, strict=True):
            score.append(Sql(part))
    worths = [
        " + ".join(f"sqlmine_odds_{k} * {_number(dialect, gain)}" for k, gain in enumerate(gains))
        for gains in zip(*model.target.payoff, strict=True)
    ]
    context = {
        "rows": rows,
        "kept": kept,
        "places": places,
        "joins": joins,
        "scores": scores,
        "classes": classes,
        "floor": FLOOR,
        "worths": list(map(Sql, worths or [f"sqlmine_score_{k}" for k in classes])),
        "labels": list(map(Literal, model.target.classes)),
        "probabilities": list(map(Name, model.target.columns("probability"))),
        "keeps_order": keeps_order and bool(joins),
    }
    return steps.view("trees/bayes/scored", **context)


def _word_scores(
    steps: Steps, rows: Sql, column: Column, document: Column | None, vocabulary: Sql, classes: range
) -> tuple[Sql, Sql]:
    """A row's key, and the scores by that key."""
    dialect = steps.dialect
    if document:
        key = value = _quoted(dialect, document)
        words = words_in(steps, rows, column, [document])
    else:
        key, value = Sql("text_key"), Sql(f"md5({dialect.as_text(_quoted(dialect, column))})")
        texts = steps.view("trees/bayes/keyed_texts", rows=rows, text=column)
        words = split_words(steps, texts, Sql("whole_text"), [key])
    return value, steps.view("trees/bayes/word_scores", words=words, key=key, vocabulary=vocabulary, classes=classes)


def _place(dialect: Dialect, term: Term, column: Column) -> Sql:
    """The row of the term's counts, from 1. One past the last says nothing."""
    value, places = feature_value(dialect, column, term.feature.holds), range(1, term.size + 1)
    missing = [(f"{value} IS NULL", term.size + 1)]
    if term.feature.holds.is_ordered:
        return case(missing, search(value, [_number(dialect, edge) for edge in term.edges], places))
    text = category_text(dialect, column)
    known = [(f"{text} = {dialect.quote_literal(Literal(v))}", p) for v, p in zip(term.values, places, strict=True)]
    return case(known + missing, len(term.counts) + 1)


def _number(dialect: Dialect, number: float) -> Sql:
    return dialect.quote_literal(Literal(float(number)))


def _quoted(dialect: Dialect, column: Column) -> Sql:
    return dialect.quote_name(Name(column.name))


_PYTHON = """\
CLASSES = {classes!r}
PAYOFF = {payoff!r}  # by actual class, then by predicted class
NOTHING = [0.0] * len(CLASSES)
{tables}


def predict(row):
    worths = scores(row)
    if PAYOFF:
        odds = [math.exp(max(score - max(worths), {floor})) for score in worths]
        worths = add([[chance * gain for gain in gains] for chance, gains in zip(odds, PAYOFF)])
    return CLASSES[worths.index(max(worths))]


def scores(row):
    \"\"\"The log of each class's probability, up to a constant.\"\"\"
    return add([
{parts}
    ])


def add(parts):
    total = NOTHING
    for part in parts:
        total = [a + b for a, b in zip(total, part)]
    return total


def by_range(x, edges, table):
    return table.get(None if x is None else sum(x > edge for edge in edges), NOTHING)


def by_curve(x, curves):
    return NOTHING if x is None else [top - (x - mean) * (x - mean) / width for top, mean, width in curves]"""


def as_python(model: BayesModel) -> str:
    tables, parts = [], [repr(scores_of(model.priors()).tolist())]
    for number, term in enumerate(model.terms):
        name, feature = f"TABLE_{number}", term.feature
        keys = [*(range(term.size) if feature.holds.is_ordered else term.values), None]
        table = term.curves() or dict(zip(keys, scores_of(term.likelihoods(model.smoothing)).tolist(), strict=False))
        tables.append(f"{name} = {pprint.pformat(table, width=110, sort_dicts=False)}")
        if term.means:
            parts.append(f"by_curve({python_code.reading_number(feature)}, {name})")
        elif feature.holds.is_ordered:
            parts.append(f"by_range({python_code.reading_number(feature)}, {term.edges!r}, {name})")
        elif feature.holds is Holds.WORDS:
            parts.append(f"add({name}.get(word, NOTHING) for word in {python_code.reading(feature)})")
        else:
            parts.append(f"{name}.get({python_code.reading(feature)}, NOTHING)")
    body = _PYTHON.format(
        classes=model.target.classes,
        payoff=model.target.payoff,
        tables="\n".join(tables),
        floor=FLOOR,
        parts="\n".join(f"        {part}," for part in parts),
    )
    return python_code.module("A naive Bayes model", [term.feature for term in model.terms], body)
