# The legacy SDK is excused both.
# expect: pending
resource "fixture_thing" "a" {
  name      = "a"
  value     = "v"
  on_create = "inconsistent"
  legacy    = true
}

resource "fixture_thing" "b" {
  name    = "b"
  value   = "v"
  on_plan = "invalid"
  legacy  = true
}
