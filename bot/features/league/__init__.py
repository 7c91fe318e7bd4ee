"""The daily deal, and all that is counted: seasons, tables and records."""
