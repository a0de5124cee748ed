"""Handles the source archive of a package that has no wheel, and runs none of its code.

Usage: proofgate_source.py download PAGE FILE    asks the gateway for the file that the index page lists
       proofgate_source.py unpack ARCHIVE        makes the folder `source` of it
"""

import os
import re
import shutil
import sys
from tempfile import mkdtemp
from urllib.parse import unquote, urljoin
from urllib.request import urlopen


def download(page: str, file: str) -> None:
    for address in re.findall(r"""["']([^"'#\s]+)""", urlopen(page).read().decode()):
        if "/" in address and unquote(address).endswith("/" + unquote(file)):
            with open(os.devnull, "wb") as nowhere:
                shutil.copyfileobj(urlopen(urljoin(page, address)), nowhere)
            return
    sys.exit(f"The index does not list {file}.")


def unpack(archive: str) -> None:
    folder = mkdtemp(dir=".")
    shutil.unpack_archive(archive, folder)
    inner = os.listdir(folder)
    os.rename(os.path.join(folder, inner[0]) if len(inner) == 1 else folder, "source")


if __name__ == "__main__":
    if sys.argv[1] == "download":
        download(*sys.argv[2:])
    else:
        unpack(sys.argv[2])
