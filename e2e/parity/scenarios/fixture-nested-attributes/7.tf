# A path inside a map element forces the replacement.
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "c"
}

resource "fixture_nested" "n" {
  name = "n"
  map  = { k = { key = "m", trigger = "now" } }
}
