"""The SSH classroom: its records, its server, its seats and its dashboard."""
