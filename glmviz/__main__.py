import sys

from glmviz.cli import main

sys.exit(main())
