from hahmo.cli import main

raise SystemExit(main())
