"""A table whose text would be code in a page, a script or a spreadsheet."""

from tests.support import table_text

HOSTILE = ['<script>alert("x")</script>', "=cmd|' /C calc'!A0", 'a\\"); q("no', "'''+1+'''[b]"]
NAME = 'x [/y] <b> \\ "), 1'


def hostile_table(write):
    quoted = ['"' + text.replace('"', '""') + '"' for text in [NAME, *HOSTILE]]
    return write(table_text(**{quoted[0]: range(12), "=g": quoted[1:] * 3, "y": [k * k % 7 for k in range(12)]}))
