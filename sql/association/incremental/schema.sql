-- The tables of a state file, format 1.
CREATE OR REPLACE TABLE {{ state }}.labels (id INTEGER, label VARCHAR);
CREATE OR REPLACE TABLE {{ state }}.itemsets (id BIGINT, parent BIGINT, size INTEGER, items INTEGER[]);
CREATE OR REPLACE TABLE {{ state }}.counts (side INTEGER, id BIGINT, band INTEGER, baskets BIGINT)
