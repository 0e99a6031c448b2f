# A computed attribute cannot be set.
# expect: plan-error
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "c"
}

resource "fixture_nested" "n" {
  name   = "n"
  status = { key = "x" }
}
