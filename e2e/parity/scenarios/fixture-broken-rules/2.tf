# An inconsistent result is an error, and the object is tainted.
# expect: apply-error
resource "fixture_thing" "a" {
  name      = "a"
  value     = "v"
  on_create = "inconsistent"
}

resource "fixture_thing" "b" {
  name      = "b"
  on_create = "unknown"
}
