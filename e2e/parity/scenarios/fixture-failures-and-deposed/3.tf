# A replacement that creates nothing leaves the old object current.
# expect: apply-error
resource "fixture_thing" "a" {
  name      = "a"
  trigger   = "1"
  on_create = "error"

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
