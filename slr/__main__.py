"""`python -m slr`, which is how run.py starts the course's own copy."""

import sys

from slr.cli import main

sys.exit(main())
