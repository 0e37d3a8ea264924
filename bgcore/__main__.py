"""`python -m bgcore` is the `bgcore` command."""

from bgcore.cli.main import main

raise SystemExit(main())
