-- Brings the state up to date: all the labels, and the itemsets and counts that are new.
{% if dropped %}
DELETE FROM {{ state }}.counts WHERE side IN ({{ dropped }});
{% endif %}
DELETE FROM {{ state }}.labels;
INSERT INTO {{ state }}.labels SELECT id, label FROM {{ labels }};
INSERT INTO {{ state }}.itemsets SELECT id, parent, size, items FROM {{ itemsets }};
{% for rows in counts %}
INSERT INTO {{ state }}.counts SELECT * FROM {{ rows }};
{% endfor %}
