#!/usr/bin/env bash
# run.sh CASES MARLSTONE: holds the built package to a folder of conformance cases, and to a native `marlstone`.
set -euo pipefail
cases=$1 native=$2
score() { python3 "$(dirname "$0")/score.py" "$1" "$cases/$2.py" "${@:3}"; }

# Every line of the report must be the same: the scores by dialect and by check, and the faults.
report=$(score node text --check print,canonicalize --every 3)
diff <(python3 "$cases/text.py" --tool "$native opt" --check print,canonicalize --every 3) - <<<"$report"
echo "Node, as natively: $(tail -n 1 <<<"$report")"

execute() { echo -n "$1, $2: " && score "$1" execute --target "$2" --group "$3" --min 100 --show 5; }
execute node cpu loops,programs,stablehlo,tosa,models
execute chromium cpu models
execute chromium gpu gpu,models
execute chromium gpu tosa
# WebGPU lacks the functions of f64, so some of these are refused. None may be wrong.
score chromium execute --target gpu --group stablehlo --min 85
