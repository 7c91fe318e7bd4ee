"""The process: start, back-off, signals, logs, health and metrics."""
