set -euo pipefail
echo '{"id": "adopted-1", "name": "adopted", "value": "old"}' > "$FIXTURE_REMOTE/objects/adopted-1.json"
