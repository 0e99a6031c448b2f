# Elements pair up with the prior ones; removing a configured optional and computed attribute is a change.
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "b"
}

resource "fixture_nested" "n" {
  name   = "n"
  single = { key = "s", inner = [{ key = "j" }] }
  list   = [{ key = "l1" }, { key = "l0" }]
  set    = [{ key = "a" }, { key = "c" }]
  map    = { k = { key = "n" } }
}
