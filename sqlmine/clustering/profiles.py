"""What there is to say about each cluster."""

from datetime import date, datetime, timedelta

import msgspec
import numpy as np

from sqlmine.clustering.encoding import Encoding, Layout
from sqlmine.clustering.points import Labels, Summary
from sqlmine.clustering.quality import centre_gaps
from sqlmine.engine.arrays import Floats
from sqlmine.engine.values import Kind
from sqlmine.results.models import Holds

TRAITS, WORDS = 3, 5
NOTABLE = 0.25  # standard deviations from the mean
MOST_CONTRASTS = 30
EPOCH = datetime(1970, 1, 1)


class Profile(msgspec.Struct):
    """Distances are between coordinates: standardised, unless scaling is off."""

    cluster: int
    size: int
    sse: float
    spread: float  # the root of the mean squared distance from its centre
    nearest: int | None  # the cluster whose centre is closest
    gap: float | None  # the distance to that centre
    description: str
    blanks: list[int] = []  # the dimensions of a table in which none of its rows has a value


class Contrasts(msgspec.Struct):
    """How far each cluster (a row) is above the mean in the features that tell most.

    The unit is a standard deviation for a table's columns, and the values' own for sparse data and words.
    """

    features: list[str]
    differences: list[list[float]]


def profile(
    encoding: Encoding, centres: Floats, summary: Summary, numbers: list[int]
) -> tuple[list[Profile], Contrasts]:
    overall = summary.sums.sum(axis=0) / np.maximum(summary.present.sum(axis=0), 1)
    means = summary.means() if summary.is_cosine else centres
    differences = np.where(summary.present > 0, (means - overall) / encoding.spreads, 0)
    # A mean of few ratings is easily extreme.
    telling = differences * np.sqrt(summary.present) if encoding.layout is Layout.UNKNOWN else differences
    if encoding.layout is Layout.TEXT:
        ranks = telling if len(centres) > 1 else means
    elif encoding.layout is Layout.COLUMNS:  # that a cluster has a category says more than that it lacks one
        ranks = np.where(
            [level is None for level in encoding.levels], np.abs(telling), np.maximum(telling, -telling / 2)
        )
    else:
        ranks = np.abs(telling)

    gaps, usual, profiles, told = centre_gaps(centres), encoding.in_units(overall), [], []
    for place, number in enumerate(numbers):
        traits = _traits(encoding, ranks[place], differences[place])
        told.append(traits)
        size, sse, nearest = summary.sizes[place], float(summary.sse[place]), int(gaps[place].argmin())
        is_table = encoding.layout is Layout.COLUMNS
        profiles.append(
            Profile(
                number,
                round(size),
                sse,
                float(np.sqrt(sse / size)),
                numbers[nearest] if len(numbers) > 1 else None,
                float(gaps[place, nearest]) if len(numbers) > 1 else None,
                _described(encoding, traits, encoding.in_units(means[place]), usual),
                np.flatnonzero(summary.present[place] == 0).tolist() if is_table else [],
            )
        )
    shown = list(dict.fromkeys(traits[rank] for rank in range(WORDS) for traits in told if rank < len(traits)))
    shown = list(range(encoding.width)) if encoding.width <= MOST_CONTRASTS else shown[:MOST_CONTRASTS]
    return profiles, Contrasts([label(encoding, d) for d in shown], differences[:, shown].tolist())


def label(encoding: Encoding, dimension: int) -> str:
    name, level = encoding.names[dimension], encoding.levels[dimension]
    return name if level is None else f"{name}={level}"


def as_held(value: float, holds: Holds) -> float | date | datetime:
    if holds is Holds.DATE:
        return (EPOCH + timedelta(days=round(value))).date()
    return EPOCH + timedelta(microseconds=round(value)) if holds is Holds.TIMESTAMP else value


def _traits(encoding: Encoding, ranks: Floats, differences: Floats) -> list[int]:
    """The dimensions that set a cluster apart, one to a column."""
    order: Labels = np.argsort(-ranks.round(9), kind="stable")[:200]
    least = NOTABLE if encoding.layout is Layout.COLUMNS else 0
    traits: dict[str, int] = {}
    for dimension in order.tolist():
        if ranks[dimension] > 1e-9 and abs(differences[dimension]) >= least:
            traits.setdefault(encoding.names[dimension], dimension)
    return list(traits.values())[: WORDS if encoding.layout is Layout.TEXT else TRAITS]


def _described(encoding: Encoding, traits: list[int], centre: Floats, usual: Floats) -> str:
    if not traits:
        return "close to the average"
    if encoding.layout is Layout.TEXT:
        return ", ".join(encoding.names[dimension] for dimension in traits)
    holds = {wanted.name: wanted.holds for wanted in encoding.inputs} if encoding.layout is Layout.COLUMNS else {}
    phrases = []
    for dimension in traits:
        name, level = encoding.names[dimension], encoding.levels[dimension]
        here, overall, held = centre[dimension], usual[dimension], holds.get(name, Holds.NUMBER)
        if level is not None:
            often = "mostly" if here > max(overall, 0.5) else "more often" if here > overall else "less often"
            phrases.append(f"{name} {often} {level} ({here:.0%} against {overall:.0%})")
        elif held is not Holds.NUMBER:
            times = (str(as_held(value, held))[:16] for value in (here, overall))
            phrases.append(f"{'late' if here > overall else 'early'} {name} ({' against '.join(times)})")
        else:
            if encoding.layout is not Layout.COLUMNS and encoding.inputs[1].kind is not Kind.TEXT:
                name = f"{encoding.inputs[1].name} {name}"  # a bare number would not read as a name
            low, high = ("less", "more") if encoding.layout is Layout.ZERO else ("low", "high")
            phrases.append(f"{high if here > overall else low} {name} ({' against '.join(_apart(here, overall))})")
    return "; ".join(phrases)


def _apart(*values: float) -> list[str]:
    """With enough digits to show that they differ."""
    gap = abs(values[0] - values[1]) or 1
    decimals = max(0, 1 - int(np.floor(np.log10(gap))))
    return [f"{value:,.{decimals}f}" if decimals <= 6 and abs(value) < 1e15 else f"{value:.4g}" for value in values]
