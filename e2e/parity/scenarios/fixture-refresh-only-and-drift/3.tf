# A normal plan then puts things right.
resource "fixture_thing" "a" {
  name  = "a"
  value = "two"
}

resource "fixture_thing" "b" {
  name  = "b"
  value = fixture_thing.a.value
}

resource "fixture_thing" "gone" {
  name = "gone"
}

output "a" {
  value = fixture_thing.a.value
}
