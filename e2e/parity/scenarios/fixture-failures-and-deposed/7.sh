set -euo pipefail
f="$FIXTURE_REMOTE/objects/c-1.json"
jq '.on_delete = null' "$f" > drifted.json
mv drifted.json "$f"
