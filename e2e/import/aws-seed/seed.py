"""Makes everyday objects in moto and prints them as CSV."""
import csv
import sys

import application_seeds
import platform_seeds

rows = csv.writer(sys.stdout, lineterminator="\n")
rows.writerow(["type", "id"])
for seed in platform_seeds.SEEDS + application_seeds.SEEDS:
    rows.writerows([f"aws_{kind}", object_id] for kind, object_id in seed())
