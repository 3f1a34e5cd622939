"""Any other SQLAlchemy database: read from and written to, but mined in DuckDB."""
