# An object that is both gone and removed, and one that drifted and is removed.
resource "fixture_thing" "a" {
  name  = "a"
  value = "two"
}
