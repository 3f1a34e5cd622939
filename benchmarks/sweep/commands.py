"""Every command, with each option that changes its work. $COUNT and $SHARE are thresholds to suit the table."""

MINE = "lines --min-count $COUNT"
GROUPS = "lines --item category --min-support $SHARE --max-size 4"
RULE = "lines --item category --antecedent CHEESE --consequent 'FLUID MILK PRODUCTS'"
CREDIT = "people --target credit"
SALARY = "people --target salary"
POINTS = "people --ignore credit,job"
SHOPPERS = "lines --user household"

# In order: a later command may read a file or table that an earlier one wrote.
SWEEP = [
    f"itemsets {MINE}",
    "itemsets lines",
    f"itemsets {GROUPS}",
    *(f"itemsets {MINE} --max-size 2 --pairs {way}" for way in ("okbaskets", "sort", "counters", "buckets")),
    *(f"itemsets {GROUPS} --pairs {way}" for way in ("selfjoin", "bitmaps")),
    f"itemsets {GROUPS} --levels join",
    *(f"itemsets {MINE} --only {kind}" for kind in ("closed", "maximal", "generators")),
    "itemsets lines --top 100",
    f"itemsets {GROUPS} --contains CHEESE",
    f"itemsets {GROUPS} --per region",
    "itemsets lines --item category --taxonomy department --min-support 0.05 --max-size 3",
    f"itemsets {MINE} --long --names names",
    f"itemsets {MINE} --basket household,sold_at --max-basket-size 30 --exclude p1082185 --where 'stars > 1'",
    f"itemsets {MINE} --time sold_at --state $FOLDER/itemsets.state",
    f"itemsets {MINE} --time sold_at --state $FOLDER/itemsets.state --max-size 2 --window 90 --updated-at sold_at",
    "itemsets carts --item items --split ';' --min-support $SHARE --max-size 4",
    "itemsets carts --text body --min-support 0.1 --max-size 3",
    "itemsets flags --layout onehot --min-support 0.02",
    "itemsets people --layout columns --ignore id --min-support 0.02",
    f"rules {GROUPS} --out $FOLDER/rules.parquet",
    f"rules {MINE} --min-confidence 0.1 --out $FOLDER/rules.html",
    "rules lines",
    f"rules {GROUPS} --significant --no-redundant --correction bonferroni --into found_rules --replace",
    f"rules {GROUPS} --baseline independence --min-lift 2 --long --out $FOLDER/rules.csv",
    f"rules {GROUPS} --max-consequent 2",
    f"rules {GROUPS} --measures",
    "rules lines --item category --top 50 --by count",
    f"rules {GROUPS} --consequent CHEESE",
    f"rules {GROUPS} --antecedent CHEESE",
    f"rules {GROUPS} --customer household --min-customers 2",
    f"rules {GROUPS} --value sales_value",
    f"rules {GROUPS} --per region",
    f"rules {GROUPS} --time sold_at --state $FOLDER/rules.state",
    f"compare {GROUPS} --before 'region < 3' --unchanged",
    f"why {RULE}",
    f"gaps {RULE}",
    f"gaps {RULE} --customer household",
    f"sql {MINE} --max-size 3 --rules",
    "profile lines",
    "profile people --identifiers age,region,job --expect 'age >= 20'",
    "profile wide --no-baskets",
    "load $FOLDER/lines.csv --into loaded --replace",
    "itemsets $FOLDER/lines.csv --min-count $COUNT",
    f"tree {CREDIT} --model $FOLDER/tree.json",
    f"tree {CREDIT} --max-depth 6 --exact",
    f"tree {CREDIT} --max-depth 6 --criterion gain-ratio --splits multiway --categories car",
    f"tree {CREDIT} --max-depth 6 --weight times --payoff good:good=300,bad:good=-700 --group region",
    f"tree {CREDIT} --max-depth 10 --no-prune --min-leaf 20 --holdout 0",
    f"tree {SALARY} --max-depth 6",
    "tree people --target car --categories car --max-depth 6",
    "tree wide --target credit --max-depth 6",
    f"bayes {CREDIT} --model $FOLDER/bayes.json",
    f"bayes {CREDIT} --numbers gaussian --weight times --frequency",
    "bayes carts --target department --text body --features '' --model $FOLDER/words.json",
    "bayes lines --target region --categories region --document basket --word category",
    f"regress {SALARY} --model $FOLDER/regress.json",
    "regress wide --target salary",
    f"cluster {POINTS} --k 8 --model $FOLDER/cluster.json",
    f"cluster {POINTS}",
    f"cluster {POINTS} --k 8 --like $FOLDER/cluster.json --details --out $FOLDER/clusters.html",
    f"cluster {POINTS} --k 8 --method birch",
    f"cluster {POINTS} --k 8 --method agglomerative --linkage average",
    f"cluster {POINTS} --k 8 --method divisive",
    "cluster wide --ignore credit --k 4",
    "cluster lines --row household --feature category --k 4",
    "cluster lines --row household --feature item --value stars --absent unknown --k 4",
    "cluster carts --text body --k 4",
    *(f"predict people --model $FOLDER/{model}.json" for model in ("tree", "bayes", "regress", "cluster")),
    "predict carts --model $FOLDER/words.json --keep basket",
    "show $FOLDER/tree.json --format sql",
    f"recommend {SHOPPERS}",
    f"recommend {SHOPPERS} --time sold_at --repeats --users households",
    f"recommend {SHOPPERS} --time sold_at --evaluate",
    f"recommend {SHOPPERS} --rating stars",
    f"recommend {SHOPPERS} --rating stars --score pairs",
    f"recommend {SHOPPERS} --rating stars --method clusters",
    f"recommend {SHOPPERS} --item category --method rules --basket basket",
    f"recommend {SHOPPERS} --item category --cart CHEESE",
    "stream feed",
    "stream feed --max-size 2 --state $FOLDER/stream.state",
    "stream feed --max-size 3 --min-support 0.02 --verify",
    "stream feed --window sliding:7d --time sold_at",
    "stream feed --window damped:1000",
    "run $FOLDER/job.toml",
]

JOB = """
[[steps]]
command = "rules"
source = "$LINES"
item = "category"
min_support = 0.02
top = 20
max_size = 3
into = "best_rules"
replace = true

[[steps]]
command = "gaps"
source = "$LINES"
item = "category"
rules = "best_rules"
customer = "household"
into = "campaigns"
append = true
"""
