import sys
from pathlib import Path

if not __package__:  # Run as a file, which puts this folder on the path in place of its parent.
    folder = Path(__file__).resolve().parent
    sys.path[:] = [str(folder.parent), *(entry for entry in sys.path if Path(entry) != folder)]

from bot.cli import main

sys.exit(main())
