"""Options of the commands that mine itemsets and rules."""

from sqlmine.cli.options import OptionGroup, choice, option, switch

search = OptionGroup(
    option("--min-support", "SHARE", "Keep itemsets in at least this share of baskets, such as 0.01 or 1%."),
    option("--min-count", "N", "Keep itemsets in at least N baskets. With neither, one is chosen.", type=int),
    option("--max-size", "K", "The most items in an itemset or rule. Default: no limit.", type=int),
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
