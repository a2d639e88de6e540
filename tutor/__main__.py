"""`python -m tutor` is the `pac-tutor` command."""

from tutor.cli.main import main

raise SystemExit(main())
