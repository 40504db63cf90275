"""Write the files, and pin the values of any new distribution."""

import json

from tests.support.digests import SAMPLERS, digest

from . import PROJECT, texts

for path, text in texts().items():
    path.write_text(text, "utf-8")

# An existing digest stays, so a value that has changed fails its test.
path = PROJECT / "tests/data/digests.json"
pinned = json.loads(path.read_text())
pinned |= {name: digest(name) for name in SAMPLERS if name not in pinned}
path.write_text(json.dumps(pinned, indent=2) + "\n")
