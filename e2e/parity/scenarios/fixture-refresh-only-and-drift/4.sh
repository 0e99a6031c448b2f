set -euo pipefail
f="$FIXTURE_REMOTE/objects/b-1.json"
jq '.value = "drifted"' "$f" > drifted.json
mv drifted.json "$f"
rm "$FIXTURE_REMOTE/objects/gone-2.json"
