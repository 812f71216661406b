"""How a campaign talks and ends. Answers go to standard output, and all else to standard error."""

import signal
import subprocess
import sys
from collections.abc import Callable

from . import CampaignError


def exit_status(campaign: Callable[[], bool]) -> int:
    """Runs a campaign that returns whether winnow was safe."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return 0 if campaign() else 1
    except (CampaignError, OSError, subprocess.TimeoutExpired) as error:
        say(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        say("interrupted; the same command resumes")
        return 130


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
