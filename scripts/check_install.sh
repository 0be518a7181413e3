#!/bin/sh
# Installs the last commit outside the checkout, from a wheel and from a git URL, and runs the example.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -R "$root/examples" .

"$root/.venv/bin/python" -m pip wheel --quiet --no-deps --wheel-dir . "git+file://$root"
for origin in ./proofchart-*.whl "git+file://$root"; do
    "$root/.venv/bin/python" -m venv --clear venv
    venv/bin/python -m pip install --quiet --no-compile --constraint "$root/constraints.txt" "$origin"
    venv/bin/proofchart assess examples/quayside/case.yaml >chart.txt
    grep -q disputed chart.txt
    echo "Installed from $origin, it assesses the example."
done
