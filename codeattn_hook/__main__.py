import sys

from codeattn_hook.cli import main

if __name__ == "__main__":
    sys.exit(main())
