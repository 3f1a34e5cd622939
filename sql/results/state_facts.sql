-- One row: what a state file says of itself.
SELECT {{ kind }} AS kind, {{ version }} AS format_version, {{ facts }} AS facts
