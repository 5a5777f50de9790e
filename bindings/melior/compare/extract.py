"""Writes what coverage.py reads: `extract.py items|references TARGET FOLDER MANIFEST [CARGO FLAG]...`.

`items` is rustdoc's JSON for a library, and `references` the MIR of a test. Both take unstable options. The compiler is
called directly, since allowing those through cargo would rebuild every dependency.
"""

import json
import os
import subprocess
import sys
from pathlib import Path


def main() -> None:
    what, name, folder, manifest, *flags = sys.argv[1:]

    def cargo(*arguments: str) -> str:
        command = ["cargo", *arguments, "--manifest-path", manifest]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    messages = map(json.loads, cargo("build", "--tests", "--message-format=json", *flags).splitlines())
    artifacts = [message for message in messages if message["reason"] == "compiler-artifact"]
    target = next(artifact for artifact in artifacts if artifact["target"]["name"] == name)
    libraries = {
        it["package_id"]: it["filenames"][0] for it in artifacts if {"lib", "proc-macro"} & set(it["target"]["kind"])
    }
    nodes = json.loads(cargo("metadata", "--format-version=1", "--all-features"))["resolve"]["nodes"]
    dependencies = next(node for node in nodes if node["id"] == target["package_id"])["deps"]

    arguments = [target["target"]["src_path"], "--crate-name", name, "--edition=2024", "--cap-lints=allow"]
    arguments += [f'--cfg=feature="{feature}"' for feature in target["features"]]
    arguments += [
        f"--extern={it['name']}={libraries[it['pkg']]}"
        for it in dependencies
        if it["pkg"] in libraries and it["name"] != name
    ]
    arguments += {f"-Ldependency={Path(path).parent}" for path in libraries.values()}
    tools = {
        "items": ["rustdoc", "-Zunstable-options", "--output-format=json", "-o", folder],
        "references": ["rustc", "--test", "-Ztrim-diagnostic-paths=no", f"--emit=mir={folder}/{name}.mir"],
    }
    subprocess.run(tools[what] + arguments, check=True, env=os.environ | {"RUSTC_BOOTSTRAP": "1"})


if __name__ == "__main__":
    main()
