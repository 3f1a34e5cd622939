"""Options that say how to read a source."""

from sqlmine.cli.options import OptionGroup, choice, option, switch

reading = OptionGroup(
    option("--where", "SQL", "Keep only the rows that meet this condition."),
    option("--missing", "MARK", "A value that stands for a missing one, such as '?'. Repeat for more.", multiple=True),
    option("--columns", "NAMES", "Name the columns of a file that has no header."),
    option("--as-text", "COLUMNS", "Keep these columns of a file as typed, whatever they look like."),
    option("--sheet", "NAME", "The sheet of a workbook, by name or number."),
    option("--encoding", "NAME", "The file's encoding, such as cp1250. Default: worked out."),
    option("--separator", "CHAR", "What stands between values: a character, tab or space. Default: worked out."),
    choice("--decimal", "point comma", "The decimal mark, where the numbers do not settle it."),
    choice("--dates", "day-first month-first", "The order of dates such as 01/02/2024, where none settles it."),
    option("--skip", "N", "Leave out exactly N lines at the top of each file.", type=int),
    switch("--header", "The first row is a header, whatever it looks like."),
    switch("--skip-broken", "Report broken lines and leave them out, instead of stopping."),
)

basket_reading = OptionGroup(
    option("--basket", "COLUMNS", "The column, or columns, that identify a basket. Default: basket."),
    option("--item", "COLUMN", "The column of items, or of lists of them. Default: item."),
    choice(
        "--layout",
        "long lines onehot columns",
        "A row per item (long), a basket per line (lines), a column per item (onehot), or a table of attributes "
        "(columns). Default: the one that is plain from the source.",
    ),
    option("--split", "TEXT", "Split the item column at this text, such as ';'."),
    option("--text", "COLUMN", "Make a basket of each row's text, with its words as the items."),
    option("--ignore", "COLUMNS", "Columns that give no items, in the layouts onehot and columns."),
    option("--bins", "N", "The quantile ranges that the layout columns cuts numbers into. Default: 4.", type=int),
    option("--max-basket-size", "N", "Leave out the baskets with more than N different items.", type=int),
    *reading.options,
)
