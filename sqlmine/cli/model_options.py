"""Options of the commands that learn to predict a target."""

from sqlmine.cli.options import OptionGroup, option, switch

learning = OptionGroup(
    option("--target", "COLUMN", "The column to predict.", required=True),
    option("--features", "COLUMNS", "The columns to learn from. Default: all others but ids."),
    option("--ignore", "COLUMNS", "Columns not to learn from."),
    option("--categories", "COLUMNS", "Columns whose numbers are only codes, such as a postcode."),
    option("--weight", "COLUMN", "How much each row matters."),
    switch("--frequency", "Each weight is a count of identical rows."),
    option("--model", "FILE", "Save the model as JSON, for predict and show."),
)

testing = OptionGroup(
    option("--holdout", "SHARE", "The share of rows to test on; 0 for none. Default: 0.2."),
    option("--trial-rows", "N", "The most rows drawn to train and test a trial model. Default: 250000.", type=int),
    option("--seed", "N", "Hold out other rows. Default: 0.", type=int),
    option("--group", "COLUMN", "Report rates for each value of this column, which is no feature."),
    switch("--use-group", "Let the model learn from the --group column too."),
)

deciding = OptionGroup(
    option("--payoff", "LIST", "Predict for profit: ACTUAL:PREDICTED=GAIN,… such as good:good=300,bad:good=-700."),
    option("--positive", "CLASS", "The class that counts as selected. Default: the best-paying, or the last."),
)
