# The tainted object is replaced.
resource "fixture_thing" "a" {
  name = "a"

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
