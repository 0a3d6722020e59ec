"""The classroom: its records, its server and its dashboard. A seat is one student's process on the server."""
