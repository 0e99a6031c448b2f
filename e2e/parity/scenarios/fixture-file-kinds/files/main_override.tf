resource "fixture_thing" "native" {
  value = "override"
}
