# Objects to move.
resource "fixture_plain" "a" {
  name = "a"
}

resource "fixture_thing" "b" {
  name = "b"
}

resource "fixture_thing" "c" {
  name = "c"
}

resource "fixture_thing" "d" {
  name = "d"
}
