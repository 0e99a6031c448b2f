# A failed destruction keeps the object.
# expect: apply-error
resource "fixture_thing" "a" {
  name    = "a"
  trigger = "1"

  lifecycle {
    create_before_destroy = true
  }
}

resource "fixture_thing" "b" {
  name  = "b"
  value = fixture_thing.a.id
}
