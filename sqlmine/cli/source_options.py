"""Options that say how to read a source."""

from sqlmine.cli.options import OptionGroup, choice, option

reading = OptionGroup(
    option("--where", "SQL", "Keep only the rows that meet this condition."),
)

basket_reading = OptionGroup(
    option("--basket", "COLUMNS", "The column, or columns, that identify a basket. Default: basket."),
    option("--item", "COLUMN", "The column of items. Default: item."),
    choice("--layout", "long lines", "A row per item (long), or a basket per line (lines, as in .dat files)."),
    *reading.options,
)
