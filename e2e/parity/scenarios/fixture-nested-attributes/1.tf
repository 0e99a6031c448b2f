# All absent.
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "a"
}

resource "fixture_nested" "n" {
  name = "n"
}
