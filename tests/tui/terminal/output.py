"""What a program writes to its terminal, as bytes."""

import os
import select


def output_until(terminal, end):
    output = b""
    while end not in output:
        assert select.select([terminal._fd], [], [], 50)[0], output[-500:]
        output += os.read(terminal._fd, 1 << 16)
    return output
