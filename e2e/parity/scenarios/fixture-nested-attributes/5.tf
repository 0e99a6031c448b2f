# Wholly unknown, and empty. Once known, the list has new elements, whose paths turn the update into a replacement.
# expect: apply-error
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "c"
}

resource "fixture_nested" "n" {
  name   = "n"
  single = fixture_thing.seed.result == "" ? null : { key = "s" }
  list   = [for key in split(" ", fixture_thing.seed.result) : { key = key }]
  set    = []
  map    = {}
}
