# Blocks from a JSON file, an override file, and a .tofu file that hides its .tf twin.
resource "fixture_thing" "native" {
  name  = "native"
  value = "overridden"
}

output "which" {
  value = local.which
}
