"""Where the command begins."""

import os
import signal
import sys


def main() -> int:
    # Until the imports are done there is nothing to clear up, and a library might catch Ctrl+C.
    if (previous := signal.getsignal(signal.SIGINT)) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
    from viewer import cli

    signal.signal(signal.SIGINT, previous)
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
