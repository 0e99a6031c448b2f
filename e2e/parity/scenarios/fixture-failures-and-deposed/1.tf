# A creation that fails with an object leaves it tainted; its dependant never starts.
# expect: apply-error
resource "fixture_thing" "a" {
  name      = "a"
  on_create = "error_with_state"

  lifecycle {
    create_before_destroy = true
  }
}

resource "fixture_thing" "b" {
  name  = "b"
  value = fixture_thing.a.id
}

resource "fixture_thing" "c" {
  name = "c"
}
