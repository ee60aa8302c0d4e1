"""The page's modules in Node, for tests that need no browser."""

import json
import subprocess

# It answers one call a line. Node 20 has no `navigator`.
_SERVE = """
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
globalThis.navigator ??= {};
globalThis.load = (path) => import(pathToFileURL(`js/${path}`));
for await (const line of createInterface({ input: process.stdin })) {
  const [path, source, argument] = JSON.parse(line);
  try {
    console.log(JSON.stringify([null, await eval(source)(await load(path), argument)]));
  } catch (error) {
    console.log(JSON.stringify([error.stack, null]));
  }
}
"""


class Modules(subprocess.Popen):
    """`folder` holds the page, and a package.json that makes its files modules."""

    def __init__(self, folder):
        command = ["node", "--input-type=module", "--eval", _SERVE]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        super().__init__(command, cwd=folder, encoding="utf-8", **pipes)

    def call(self, module, function, argument=None):
        """Run `function(exports, argument)`, in which `load(path)` imports another module."""
        print(json.dumps([module, function, argument]), file=self.stdin, flush=True)
        fault, answer = json.loads(self.stdout.readline())
        assert fault is None, fault
        return answer
