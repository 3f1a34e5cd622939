"""Options of the commands that mine itemsets and rules."""

from sqlmine.cli.options import OptionGroup, choice, option, switch

thresholds = OptionGroup(
    option("--min-support", "SHARE", "Keep itemsets in at least this share of baskets, such as 0.01 or 1%."),
    option("--min-count", "N", "Keep itemsets in at least N baskets. With neither, one is chosen.", type=int),
    option("--max-size", "K", "The most items in an itemset or rule. Default: no limit.", type=int),
)

search = OptionGroup(
    *thresholds.options,
    choice("--pairs", "auto selfjoin okbaskets sort counters buckets bitmaps", "How to count pairs."),
    choice("--levels", "auto join bitmap", "How to count longer itemsets."),
    switch("--long", "Give a row per item instead of lists, for joins."),
)

budget = OptionGroup(
    option("--budget", "N", "Refuse a search of more than N candidates. Default: 50000000.", type=int),
)

rule_search = OptionGroup(
    option("--min-confidence", "SHARE", "Keep rules at least this confident. Default: 0.5."),
    option("--min-lift", "X", "Keep rules with at least this lift."),
    option("--max-consequent", "K", "The most items on a rule's right side. Default: 1.", type=int),
)

itemset_choice = OptionGroup(
    choice("--only", "closed maximal generators", "Keep only the itemsets of this kind."),
)

correction = OptionGroup(
    choice("--correction", "bh bonferroni", "How q-values allow for many tests. Default: bh (Benjamini-Hochberg)."),
)

sides = OptionGroup(
    option("--antecedent", "ITEMS", "Items that the left side must hold.", multiple=True),
    option("--consequent", "ITEMS", "Items that the right side is made of.", multiple=True),
)

rule_choice = OptionGroup(
    switch("--significant", "Keep only rules with a q_value of at most 0.05."),
    *correction.options,
    choice("--baseline", "size independence", "What chance means: among baskets of like size (default), or all."),
    switch("--no-redundant", "Drop a rule when a more general one is at least as confident."),
    option("--by", "MEASURE", "What to order by, and pick the --top by. Default: excess."),
    option("--measures", "[NAMES]", "Add these further measures, or all of them.", is_flag=False, flag_value="all"),
    *sides.options,
    option("--customer", "COLUMN", "Add how many distinct customers stand behind each rule."),
    option("--min-customers", "N", "Withhold rules with fewer customers. Default with --customer: 5.", type=int),
    option("--value", "COLUMN", "Add the revenue of a rule's items in its baskets."),
)

taxonomy = OptionGroup(
    option("--taxonomy", "COLUMNS|TABLE", "Add each item's groups, narrowest first, such as category,department."),
)

labelling = OptionGroup(
    option("--exclude", "ITEMS", "Leave these items out. Their baskets still count.", multiple=True),
    option("--names", "TABLE", "A table or file of codes and their names, to show beside the codes."),
)

scope = OptionGroup(
    option("--top", "K", "Keep only the best K. It needs no threshold.", type=int),
    option("--contains", "ITEMS", "Keep only what holds all of these items.", multiple=True),
    option("--per", "COLUMN", "Mine each value of this column, or of a SQL function call, on its own."),
    *taxonomy.options,
    *labelling.options,
)

increments = OptionGroup(
    option("--state", "FILE", "Keep counts in FILE between runs, and count only what changed. Needs --time."),
    option("--time", "COLUMN", "The date, time or partition of each line."),
    option("--window", "DAYS", "Mine only this many days, up to the latest in the source.", type=int),
    option("--updated-at", "COLUMN", "Find changes by this column instead of by a checksum."),
)
