# A replacement path that only the prior value has is a difference.
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "b"
}

resource "fixture_nested" "n" {
  name   = "n"
  single = { key = "s" }
  list   = [{ key = "l1" }]
  map    = { k = { key = "n" } }
}
