# A sound configuration again.
resource "fixture_thing" "a" {
  name  = "a"
  value = "v"
}

resource "fixture_thing" "b" {
  name  = "b"
  value = "v"
}
