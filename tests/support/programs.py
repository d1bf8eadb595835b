import os
import shutil
from pathlib import Path


def find_program(name):
    """On PATH, or where Debian keeps PostgreSQL's server programs."""
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
    return shutil.which(name, path=os.pathsep.join(folders))
