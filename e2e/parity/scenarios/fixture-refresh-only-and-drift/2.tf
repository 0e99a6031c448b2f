# A refresh-only plan takes the drift into the state and the outputs, and ignores the edit.
# flags: -refresh-only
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
