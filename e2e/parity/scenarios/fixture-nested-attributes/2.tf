# Every nesting mode, leaving optional members out.
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "b"
}

resource "fixture_nested" "n" {
  name           = "n"
  single         = { key = "s", secret = "x", inner = [{ key = "i" }] }
  list           = [{ key = "l0" }, { key = "l1", defaulted = "mine" }]
  set            = [{ key = "b", value = fixture_thing.seed.result }, { key = "a" }]
  map            = { k = { key = "m", password_wo = "hidden" } }
  dynamic_single = { key = "d", data = { a = [1, true] } }
  settings       = { key = "mine" }
}
